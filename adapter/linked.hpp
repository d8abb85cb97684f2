// The code that was linked in through lsncheck/adapter.h, behind the harness's interfaces.
#pragma once

#include <lsncheck/adapter.h>

#include <memory>
#include <string>

#include "controllers/checks/subjects.hpp"

namespace lsncheck {

std::shared_ptr<Codec> linked_codec(std::string name, const lsncheck_codec& codec);
std::shared_ptr<Subject> linked_machine(std::string name, const lsncheck_machine& machine);

/// Subjects must include a machine, and reports go by its name. Where only a codec is judged, this
/// is the model under that codec's name.
std::shared_ptr<Subject> stand_in_machine(const Codec& codec);

/// The parts that are supplied. Throws CannotJudge if lsncheck_describe breaks the header's rules,
/// or disagrees with lsncheck_add_tests.
const Subjects& linked_subjects();

}  // namespace lsncheck

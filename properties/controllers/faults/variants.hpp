// One machine and one codec that hold every planted fault. Each fault changes one decision; with
// none, both behave exactly as the model does.
#pragma once

#include <memory>
#include <optional>

#include "controllers/faults/fault.hpp"
#include "controllers/subjects/codec.hpp"
#include "controllers/world/subject.hpp"

namespace lsncheck {

std::shared_ptr<Codec> variant_codec(std::optional<Fault> fault);

/// Reads and writes its strings with the variant codec.
std::shared_ptr<Subject> variant_machine(std::optional<Fault> fault);

inline std::string variant_name(std::optional<Fault> fault) {
  return fault ? "the planted fault " + std::string(name_of(*fault)) : "the unfaulted variant";
}

}  // namespace lsncheck

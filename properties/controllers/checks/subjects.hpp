// The code under test, and what it is compared with.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "controllers/faults/fault.hpp"
#include "controllers/subjects/codec.hpp"
#include "controllers/world/subject.hpp"

namespace lsncheck {

enum class Comparison : std::uint8_t {
  none,     ///< The invariants alone, and the subject's string is opaque.
  conform,  ///< The model's state but for TS and ER's text, its range and flag, and its refusals.
  exact,    ///< The model's whole reply, byte for byte.
};

struct Subjects {
  /// Runs in the world, where the invariants judge it.
  std::shared_ptr<Subject> subject;
  Comparison comparison = Comparison::none;
  /// Other code paths of the same subject. They get each of its requests, and are compared too.
  std::vector<std::shared_ptr<Subject>> code_paths;
  /// Tested against the codec properties.
  std::vector<std::shared_ptr<Codec>> codecs;
};

/// Makes subjects for each thread, and new ones to confirm a finding with.
using MakeSubjects = std::function<Subjects()>;

/// cdcstate, on every code path.
Subjects library_subjects();

/// The model, under the invariants and the codec properties.
Subjects model_subjects();

/// The variant machine and codec. With `Comparison::none`, as if they were an outside controller.
Subjects fault_subjects(std::optional<Fault> fault, Comparison comparison = Comparison::exact);

}  // namespace lsncheck

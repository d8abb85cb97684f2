// Who is judged, and against what.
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

struct Lineup {
  /// Runs in the world, where the invariants judge it.
  std::shared_ptr<Subject> subject;
  Comparison comparison = Comparison::none;
  /// Are sent each of the subject's requests too, and compared with the model.
  std::vector<std::shared_ptr<Subject>> twins;
  /// Are held to the codec properties.
  std::vector<std::shared_ptr<Codec>> codecs;
};

/// Makes a lineup for each thread, and a new one to confirm a finding with.
using MakeLineup = std::function<Lineup()>;

/// cdcstate, on every code path.
Lineup library_lineup();

/// The model, under the invariants and the codec properties.
Lineup model_lineup();

/// The variant machine and codec. With `Comparison::none`, as if they were an outside controller.
Lineup fault_lineup(std::optional<Fault> fault, Comparison comparison = Comparison::exact);

}  // namespace lsncheck

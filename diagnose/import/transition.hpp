// Relates stored states to each other by running cdcstate. No rule of the machine is repeated here.
#pragma once

#include <cstdint>
#include <optional>

#include "cdcstate/cdcstate.hpp"

namespace lsncheck::diagnose {

/// Whether a run has asked for a range and not yet marked it.
bool is_open(const cdcstate::State& state);

/// The LSN after which the next range starts. A state has none before its first load has ended.
std::optional<cdcstate::Lsn> position_of(const cdcstate::State& state);

/// How one value relates to the one before it.
struct Transition {
  enum class Kind : std::uint8_t {
    follows,     ///< `rule` gives exactly this value.
    restart,     ///< Only MarkCdcStart or ResetCdcState gives it.
    variant,     ///< It differs from what `rule` gives only where that is inferred or chosen.
    altered,     ///< It has the name that `rule` gives, with values that go against the documents.
    impossible,  ///< No rule leads to this name.
  };
  Kind kind = Kind::impossible;
  cdcstate::Rule rule{};
  bool marks = false;  ///< It marks the open range as processed.
};

/// Tries every operation, with the readings that would best explain `after`.
Transition transition(const cdcstate::State& before, const cdcstate::State& after);

/// Whether `after` is the next step of a load or a run. Unlike a restart or an error, which can
/// follow anything, such a step shows that two rows belong together, and in which order.
bool continues(const cdcstate::State& before, const cdcstate::State& after);

}  // namespace lsncheck::diagnose

// What a failure may need in order to happen, and how to take each of those out of a trace.
#pragma once

#include <array>

#include "controllers/trace/trace.hpp"

namespace lsncheck {

enum class Ingredient : std::uint8_t { crash, cleanup, lag, large_lsn, fresh_source, reset, clock };

template <>
struct Registry<Ingredient> {
  static constexpr auto entries = std::to_array<RegistryEntry>({
      {"crash", "a crash"},
      {"cleanup", "cleanup"},
      {"lag", "capture lag"},
      {"large-lsn", "a large LSN"},
      {"fresh-source", "a source where CDC was just enabled"},
      {"reset", "a reset"},
      {"clock", "a certain time, or a clock that moves"},
  });
};

/// Where a log with no large LSN starts.
inline constexpr Lsn small_log = Readings{}.log;

/// The nearest trace that has none of `unwanted`: `without(trace, {Ingredient::lag})` captures
/// each commit at once. A trace that has none of them already is returned as it is.
Trace without(Trace trace, Set<Ingredient> unwanted);

/// The ingredients that a trace's events and start hold, whether or not anything depends on them.
Set<Ingredient> ingredients_of(const Trace& trace);

}  // namespace lsncheck

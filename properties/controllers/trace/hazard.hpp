// Ways of using a correct controller that still break an invariant.
#pragma once

#include <array>

#include "core/registry.hpp"

namespace lsncheck {

enum class Hazard : std::uint8_t {
  concurrent_runs,
  late_start,
  end_only_load,
  mark_on_failure,
  manual_persistence,
};

template <>
struct Registry<Hazard> {
  static constexpr auto entries = std::to_array<RegistryEntry>({
      {"concurrent-runs", "two update runs share one state"},
      {"late-start", "MarkCdcStart is given no LSN after a live source was copied"},
      {"end-only-load", "a load calls MarkInitialLoadEnd without MarkInitialLoadStart"},
      {"mark-on-failure", "MarkProcessedRange runs after a data flow that failed"},
      {"manual-persistence", "the state is stored only at the end of a run"},
  });
};

}  // namespace lsncheck

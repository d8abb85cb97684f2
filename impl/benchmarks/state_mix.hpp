// The workload of the benchmarks: canonical strings of every state, in random order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "cdcstate/cdcstate.hpp"

namespace cdcstate::benchmarks {

// A state with the components that the machine gives it. Its `er` is in static storage.
inline State random_state(std::mt19937_64& random) {
  const auto lsn = [&] { return Lsn{static_cast<std::uint16_t>(random()), random()}; };
  const auto names = all_state_names();
  State state{.name = names[random() % names.size()]};
  if (state.name == StateName::initial) return state;
  state.ts = random() % (ticks_max + 1);
  switch (state.name) {
    case StateName::ilstart: state.ir = InitialRange{lsn()}; break;
    case StateName::ilend:
      if (random() % 2 == 0) state.cs = lsn();
      state.ir = InitialRange{lsn(), lsn()};
      break;
    case StateName::ilupdate: state.ir = InitialRange{lsn(), lsn()}; [[fallthrough]];
    case StateName::tfstart:
    case StateName::tfredo: state.ce = lsn(); [[fallthrough]];
    case StateName::tfend: state.cs = lsn(); break;
    default: state.cs = lsn(); state.er = "MarkProcessedRange is not allowed in TFEND";
  }
  return state;
}

// `texts[i]` is the canonical string of `states[i]`.
struct StateMix {
  std::vector<State> states;
  std::vector<std::string> texts;
};

// The same on every platform. A branch predictor learns a short mix by heart, hence the size.
inline StateMix make_state_mix(std::size_t count = 16'384, std::uint64_t seed = 1) {
  std::mt19937_64 random(seed);
  StateMix mix;
  Buffer buffer;
  for (std::size_t index = 0; index < count; ++index) {
    mix.states.push_back(random_state(random));
    mix.texts.emplace_back(format(mix.states.back(), buffer, Path::portable).value());
  }
  return mix;
}

}  // namespace cdcstate::benchmarks

// What a run really exercised, and what it must have exercised before it may pass.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "controllers/checks/subjects.hpp"
#include "controllers/world/observations.hpp"
#include "core/summary.hpp"

namespace lsncheck {

/// How often the model took one rule from one state.
struct Transition {
  StateName from = StateName::initial;
  StateName to = StateName::initial;
  std::string_view rule;
  std::uint64_t count = 0;
};

struct Counters {
  /// Room for any of the lists in `vocabulary()`, whose order the counts follow.
  static constexpr std::size_t words_max = 16;
  using WordCounts = std::array<std::uint64_t, words_max>;

  std::uint64_t traces = 0;
  std::uint64_t call_sequences = 0;
  std::uint64_t strings = 0;
  std::uint64_t steps = 0;  ///< Calls to the subject.
  Tally tally;
  WordCounts rules{};
  WordCounts states{};
  WordCounts refusals{};
  WordCounts warnings{};
  WordCounts parse_errors{};
  std::uint64_t load_loops = 0;  ///< ILUPDATE fell back to ILEND within a trace.
  std::array<std::array<Transition, words_max>, count_of<StateName>> transitions{};

  /// Counts a reply of the model's.
  void note_step(const Request& request, const Reply& reply);
  void note_parse(const Parsed& parsed);
  void add(const Counters& other);
};

/// What a run could reach, given the subjects and the options.
struct Reachable {
  Capabilities capabilities;
  Comparison comparison = Comparison::none;
  bool codecs = false;
  bool unreadable_strings = false;
  Set<Ingredient> unwanted;
  std::uint64_t traces = 0;  ///< Asked for, over all shards.
};

/// Each property must be really tested this often, and once for every `traces_per_test` traces.
inline constexpr std::uint64_t tests_least = 100;
inline constexpr std::uint64_t traces_per_test = 50;

/// Every figure that applies. One below its floor means that the run proves too little to pass.
std::vector<Count> counts_of(const Counters& counters, const Reachable& reachable);

}  // namespace lsncheck

// All that a run of any engine has to report, and the verdict that follows from it.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "controllers/checks/counters.hpp"
#include "controllers/engines/finding.hpp"
#include "controllers/storage/corpus.hpp"
#include "core/summary.hpp"

namespace lsncheck {

/// The subjects, and the options that shape their world.
struct Setting {
  MakeSubjects make_subjects;
  Set<Hazard> hazards;
  Set<Ingredient> unwanted;
  Set<Property> allowed;
  ShowProgress show_progress = [](std::string_view) {};
};

struct Bounds {
  unsigned records = 0;           ///< Commits, heartbeats and other activity, in all.
  std::optional<unsigned> depth;  ///< Events in a trace.
};

enum class Ending : std::uint8_t {
  complete,
  depth,
  steps,
  time,
  memory,
  interrupt,
  broken,
  finding
};

template <>
struct Registry<Ending> {
  static constexpr auto entries = std::to_array<RegistryEntry>({
      {"complete", "complete"},
      {"depth", "complete to its depth, with deeper worlds left"},
      {"steps", "incomplete: it used up its steps"},
      {"time", "incomplete: it reached its time limit"},
      {"memory", "incomplete: it reached its memory limit"},
      {"interrupt", "incomplete: it was interrupted"},
      {"broken", "incomplete: the controller broke"},
      {"finding", "incomplete: it looked only for a shortest counterexample"},
  });
};

struct Exploration {
  Bounds bounds;
  Ending ending = Ending::complete;
  std::uint64_t worlds = 0;
  std::uint64_t steps = 0;
  unsigned deepest = 0;
  std::size_t starts = 0;
  std::size_t starts_finished = 0;
};

struct Outcome : Summary {
  Outcome() = default;
  /// Records the subject and the options, and refuses a hazard or a comparison that the subject has
  /// no operation for.
  Outcome(const Setting& setting, const Subjects& subjects);

  Capabilities capabilities;
  Comparison comparison = Comparison::none;
  Set<Hazard> hazards;
  Set<Ingredient> unwanted;
  Set<Property> allowed;

  std::uint64_t steps = 0;
  std::vector<Transition> transitions;  ///< The model's transitions, where it was compared.
  std::optional<Exploration> exploration;
  std::vector<ReplayedFile> files;
  std::vector<Finding> findings;

  void add_counters(const Counters& counters);
  /// Makes one finding of each property that failed. A controller that breaks meanwhile becomes
  /// `error`, and its failures stay as they were found.
  void add_findings(const std::vector<Failure>& failures, const Setting& setting);

  Verdict verdict() const;
};

}  // namespace lsncheck

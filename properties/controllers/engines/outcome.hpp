// All that a run of any engine has to report, and the verdict that follows from it.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "controllers/checks/counters.hpp"
#include "controllers/engines/finding.hpp"
#include "core/shard.hpp"

namespace lsncheck {

/// Told what is going on, often and from any thread.
using ShowProgress = std::function<void(std::string_view)>;

/// Who is judged, and in what world.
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
  static constexpr auto entries = std::to_array<Entry>({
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

struct ReplayedFile {
  std::string path;
  bool is_trace = false;
  std::optional<std::string> skipped;     ///< Why it says nothing of this subject.
  std::optional<std::string> unreadable;  ///< Names the file, the line and the cause.
  bool expectations_ignored = false;
};

enum class Verdict : std::uint8_t { pass, fail, inconclusive };

template <>
struct Registry<Verdict> {
  static constexpr auto entries = std::to_array<Entry>({
      {"pass", "PASS"},
      {"fail", "FAIL"},
      {"inconclusive", "INCONCLUSIVE"},
  });
};

struct Outcome {
  Outcome() = default;
  /// Notes who is judged, and refuses a hazard or a comparison that the subject has no operation
  /// for.
  Outcome(const Setting& setting, const Subjects& subjects);

  std::string subject;
  Capabilities capabilities;
  Comparison comparison = Comparison::none;
  Set<Hazard> hazards;
  Set<Ingredient> unwanted;
  Set<Property> allowed;
  std::optional<std::uint64_t> seed;
  std::optional<Shard> shard;
  std::string plan;  ///< What else the shards of one run must have in common.

  std::uint64_t steps = 0;
  std::vector<Count> counts;
  std::vector<Transition> transitions;  ///< The model's transitions, where it was compared.
  std::optional<Exploration> exploration;
  std::vector<ReplayedFile> files;
  std::vector<Finding> findings;
  /// Why the run is unfinished or proves too little. Any of them rules out a pass.
  std::vector<std::string> doubts;
  /// A broken controller or an unreadable file, which outranks any finding.
  std::optional<std::string> error;

  void add_counters(const Counters& counters);
  /// Makes one finding of each property that failed. A controller that breaks meanwhile becomes
  /// `error`, and its failures stay as they were found.
  void add_findings(const std::vector<Failure>& failures, const Setting& setting);

  /// The counts below their floors. A shard has none: the floors are for the merged run.
  std::vector<Count> shortfalls() const;
  Verdict verdict() const;
};

}  // namespace lsncheck

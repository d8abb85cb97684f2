// Runs traces against subjects and collects their violations. Every engine uses it; the explorer
// only for its counterexamples.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "controllers/checks/counters.hpp"
#include "controllers/checks/subjects.hpp"
#include "controllers/world/world.hpp"

namespace lsncheck {

/// One thing that happened, for a timeline.
struct Moment {
  std::optional<Event> event;  ///< Absent for a trace's calls and texts.
  bool closing = false;        ///< The closing phase made it, and not the trace.
  Readings readings;           ///< Just after it.
  Effect effect;
  std::optional<Call> call;
  std::optional<Reply> reply;
  std::optional<std::string> text;
  Set<Property> violated;  ///< For the first time, here.

  /// The range that the subject yielded here, if it did.
  std::optional<Range> range() const {
    return reply && !reply->error ? reply->range : std::nullopt;
  }
};

struct CaseResult {
  std::vector<Violation> violations;  ///< The first of each property, in the order they happened.
  std::vector<Moment> timeline;       ///< Only from `judge_with_timeline`.

  const Violation* find(Property property) const;
};

/// Runs the world, its closing phase, and whichever calls and texts the subjects can be judged on.
CaseResult judge(const Trace& trace, const Subjects& subjects, Counters& counters);
CaseResult judge_with_timeline(const Trace& trace, const Subjects& subjects, Counters& counters);

/// The same for many traces, whose requests are sent together where the subject gains by it.
std::vector<CaseResult> judge_all(std::span<const Trace> traces, const Subjects& subjects,
                                  Counters& counters);

}  // namespace lsncheck

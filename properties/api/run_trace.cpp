#include <fmt/core.h>

#include <algorithm>
#include <lsncheck/properties.hpp>
#include <ostream>

#include "report/timeline.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace lsncheck {

std::string TraceRun::text() const {
  std::string lines = "\n";
  for (const Violation& violation : violations) {
    lines +=
        fmt::format("{}: {}\n", name_of(violation.property), printable_lines(violation.detail));
  }
  return lines + Timeline(trace, timeline, nullptr).text();
}

std::string TraceRun::text_until(const Moment& last) const {
  const auto found =
      std::ranges::find(timeline, &last, [](const Moment& moment) { return &moment; });
  assert_that(found != timeline.end(),
              "text_until is given a reference to a moment of its own run");
  return "\n" + Timeline(trace, {timeline.begin(), found + 1}, nullptr).text();
}

TraceRun run_trace(Trace trace, Subject& subject, Comparison comparison) {
  const std::shared_ptr<Subject> borrowed(&subject, [](Subject*) {});
  Counters uncounted;
  CaseResult result = judge_with_timeline(trace, {borrowed, comparison}, uncounted);
  return {std::move(result), std::move(trace)};
}

void showValue(const TraceRun& run, std::ostream& out) { out << run.text(); }

}  // namespace lsncheck

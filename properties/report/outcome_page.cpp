#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "outcome_mustache.hpp"
#include "report/outcome.hpp"
#include "report/timeline.hpp"
#include "support/output/page.hpp"
#include "support/text.hpp"

namespace lsncheck {
namespace {

/// A finding's picture: LSNs run left to right, in order but not to scale, and time runs down.
class Picture {
 public:
  Picture(const Finding& finding, const Timeline& timeline) : timeline_(timeline) {
    const std::vector<Lsn>& lsns = timeline.lsns();
    cell_ = std::clamp(420 / static_cast<int>(lsns.size()), 20, 84);
    for (const Lsn lsn : lsns) {
      // A label leans, and so has room for its last digits only.
      const std::string text = timeline.short_lsn(lsn);
      json_["ticks"].push_back(
          {{"x", middle(lsn)},
           {"lsn", lsn_text(lsn)},
           {"label", text.size() > 8 ? ".." + text.substr(text.size() - 6) : text}});
    }
    for (const TimelineRow& row : timeline.rows()) draw(row);
    if (const auto& span = finding.violation.span) json_["hole"] = box(*span);
    json_["right"] = left + cell_ * static_cast<int>(lsns.size());
    json_["width"] = json_["right"].get<int>() + 70;
    json_["height"] = y_ + lane;
    json_["bottom"] = y_ + lane / 2;
  }

  const Json& json() const { return json_; }

 private:
  static constexpr int left = 34;
  static constexpr int lane = 24;

  int middle(Lsn lsn) const {
    const std::vector<Lsn>& lsns = timeline_.lsns();
    return left + cell_ / 2 +
           cell_ * static_cast<int>(std::ranges::lower_bound(lsns, lsn) - lsns.begin());
  }

  Json box(const Span& span) const {
    const int from = middle(std::min(span.from, span.to));
    const int to = middle(std::max(span.from, span.to));
    return {{"x", from - cell_ / 2 + 2}, {"size", to - from + cell_ - 4}};
  }

  void draw(const TimelineRow& row) {
    const Moment& moment = *row.moment;
    if (!moment.event) return;
    const Event& event = *moment.event;
    Json shapes = Json::object();
    if (event.action == Action::commit) {
      shapes["change"] = {{"x", middle(moment.readings.log)},
                          {"name", fmt::format("c{}", ++changes_)}};
    } else if (event.action == Action::cleanup) {
      shapes["gone"] = {{"size", middle(moment.readings.min) - cell_ / 2 - left}};
    } else if (const std::optional<Range> range = moment.range()) {
      shapes["yielded"] = box(*range);
    } else if (moment.effect.read) {
      shapes[moment.effect.read_failed ? "failed"
             : event.crashes           ? "half"
                                       : "read"] = box(*moment.effect.read);
    }
    if (event.crashes || event.action == Action::crash || event.action == Action::fail) {
      shapes["crash"] = event.action == Action::fail ? "failed" : "crash";
    }
    if (shapes.empty()) return;
    shapes["y"] = y_ += lane;
    shapes["number"] = row.number;
    json_["lanes"].push_back(shapes);
  }

  const Timeline& timeline_;
  int cell_;
  int y_ = 56;
  int changes_ = 0;
  Json json_ = {{"ticks", Json::array()}, {"lanes", Json::array()}};
};

Json finding_data(const Report& report, const Finding& finding) {
  const Timeline timeline(finding);
  const PropertyEntry& entry = entry_of(finding.violation.property);
  Json rows = Json::array();
  for (const TimelineRow& row : timeline.rows()) {
    rows.push_back({{"number", row.number},
                    {"what", row.what},
                    {"result", row.result},
                    {"violated", text_or_null(row.violated)},
                    {"begins_closing", row.begins_closing}});
  }
  const bool drawn = finding.trace.runs_world() && !finding.timeline.empty();
  return {{"property", entry.name},
          {"meaning", entry.meaning},
          {"cause", cause_text(finding)},
          {"detail", finding.violation.detail},
          {"flaky", finding.flaky},
          {"allowed", finding.allowed},
          {"start", text_or_null(timeline.start())},
          {"rows", rows},
          {"harm", text_or_null(timeline.harm())},
          {"takes", needs_text(finding)},
          {"origin", origin_text(finding)},
          {"replay", finding.file.empty() ? Json() : Json(report.replay_command(finding.file))},
          {"picture", drawn ? Picture(finding, timeline).json() : Json()}};
}

/// Counts under the names that the template's diagram asks for: by rule, and by state and rule.
Json diagram_data(const std::vector<Transition>& transitions) {
  std::map<std::string, std::uint64_t> counts;
  for (const Transition& transition : transitions) {
    counts[std::string(transition.rule)] += transition.count;
    counts[fmt::format("{}-{}", name_of(transition.from), transition.rule)] += transition.count;
  }
  Json data;
  for (const auto& [name, count] : counts) data[name] = grouped(count);
  return data;
}

}  // namespace

std::string outcome_page(const Report& report) {
  const Outcome& outcome = report.outcome;
  Json data = {{"title", "lsncheck " + report.command},
               {"verdict", name_of(outcome.verdict())},
               {"headline", headline(outcome)},
               {"diagram", diagram_data(outcome.transitions)},
               {"has_counts", !outcome.counts.empty()}};
  if (outcome.error) data["error"] = *outcome.error;
  if (outcome.seed) data["summary"].push_back({{"label", "seed"}, {"text", *outcome.seed}});
  for (const auto& [label, text] : summary_lines(outcome)) {
    data["summary"].push_back({{"label", label}, {"text", text}});
  }
  for (const Finding& finding : outcome.findings)
    data["findings"].push_back(finding_data(report, finding));
  for (const auto& [group, name, count, floor] : outcome.counts) {
    data["counts"].push_back({{"group", group},
                              {"name", name},
                              {"count", grouped(count)},
                              {"floor", grouped(floor)},
                              {"short", count < floor}});
  }
  return render_page(outcome_mustache, data);
}

}  // namespace lsncheck

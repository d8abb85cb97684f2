#include <nlohmann/json.hpp>

#include "controllers/trace/text_form.hpp"
#include "report/outcome.hpp"
#include "report/summary.hpp"
#include "report/timeline.hpp"
#include "support/output/json.hpp"

namespace lsncheck {
namespace {

constexpr std::array comparison_names = {"none", "conform", "exact"};

Json finding_json(const Report& report, const Finding& finding) {
  const auto& [property, detail, span] = finding.violation;
  const Timeline timeline(finding);
  Json rows = Json::array();
  for (const TimelineRow& row : timeline.rows()) {
    rows.push_back({{"what", row.what},
                    {"result", row.result},
                    {"closing", row.moment->closing},
                    {"violated", row.moment->violated.names()}});
  }
  const bool saved = !finding.file.empty();
  return {
      {"property", released_name(name_of(property))},
      {"name", name_of(property)},
      {"detail", detail},
      {"lsns", span ? Json{{"from", lsn_text(span->from)}, {"to", lsn_text(span->to)}} : Json()},
      {"needs", finding.needs.names()},
      {"likely_cause", cause_text(finding)},
      {"replayed", finding.replayed},
      {"flaky", finding.flaky},
      {"allowed", finding.allowed},
      {"engine", finding.engine},
      {"case", finding.case_number},
      {"length", finding.trace.size()},
      {"original_length", finding.original_size},
      {"timeline", rows},
      {"trace", write_trace(finding.trace)},
      {"file", saved ? Json(finding.file) : Json()},
      {"replay", saved ? Json(report.replay_command(finding.file)) : Json()}};
}

Json search_json(const Exploration& search) {
  return {{"complete", search.ending == Ending::complete},
          {"ending", name_of(search.ending)},
          {"records", search.bounds.records},
          {"depth", or_null(search.bounds.depth)},
          {"worlds", search.worlds},
          {"steps", search.steps},
          {"deepest", search.deepest},
          {"starts", search.starts},
          {"starts_finished", search.starts_finished}};
}

Json file_json(const ReplayedFile& file) {
  return {{"path", file.path},
          {"kind", file.is_trace ? "trace" : "fuzz-input"},
          {"skipped", or_null(file.skipped)},
          {"error", or_null(file.unreadable)},
          {"expectations_ignored", file.expectations_ignored}};
}

}  // namespace

std::string outcome_json(const Report& report) {
  const Outcome& outcome = report.outcome;
  Json json = summary_json(report.command, outcome, outcome.verdict());
  json.update({{"comparison", comparison_names.at(index_of(outcome.comparison))},
               {"hazards", outcome.hazards.names()},
               {"without", outcome.unwanted.names()},
               {"allowed", outcome.allowed.names()},
               {"steps", outcome.steps},
               {"search", outcome.exploration ? search_json(*outcome.exploration) : Json()},
               {"files", Json::array()}});
  for (const Finding& finding : outcome.findings)
    json["findings"].push_back(finding_json(report, finding));
  for (const ReplayedFile& file : outcome.files) json["files"].push_back(file_json(file));
  return json_text(json);
}

}  // namespace lsncheck

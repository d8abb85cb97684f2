#include <nlohmann/json.hpp>

#include "controllers/trace/text_form.hpp"
#include "report/merged.hpp"
#include "report/outcome.hpp"
#include "report/timeline.hpp"
#include "support/output/json.hpp"

namespace lsncheck {
namespace {

constexpr std::array comparison_names = {"none", "conform", "exact"};

template <typename Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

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
      {"property", name_of(property)},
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

Json counts_json(const std::vector<Count>& counts) {
  Json list = Json::array();
  for (const auto& [group, name, count, floor] : counts) {
    list.push_back({{"group", group}, {"name", name}, {"count", count}, {"floor", floor}});
  }
  return list;
}

Json shard_json(const Outcome& outcome) {
  if (!outcome.shard) return {};
  return {{"index", outcome.shard->index}, {"count", outcome.shard->count}, {"plan", outcome.plan}};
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
  Json json = {{"command", report.command},
               {"verdict", name_of(outcome.verdict())},
               {"subject", outcome.subject},
               {"comparison", comparison_names.at(index_of(outcome.comparison))},
               {"seed", or_null(outcome.seed)},
               {"shard", shard_json(outcome)},
               {"hazards", outcome.hazards.names()},
               {"without", outcome.unwanted.names()},
               {"allowed", outcome.allowed.names()},
               {"error", or_null(outcome.error)},
               {"doubts", outcome.doubts},
               {"steps", outcome.steps},
               {"search", outcome.exploration ? search_json(*outcome.exploration) : Json()},
               {"findings", Json::array()},
               {"counts", counts_json(outcome.counts)},
               {"files", Json::array()}};
  for (const Finding& finding : outcome.findings)
    json["findings"].push_back(finding_json(report, finding));
  for (const ReplayedFile& file : outcome.files) json["files"].push_back(file_json(file));
  return json_text(json);
}

std::string merged_json(const Merged& merged) {
  Json findings = Json::array();
  for (const MergedFinding& finding : merged.findings) {
    findings.push_back(Json::parse(finding.json));
    findings.back()["shard"] = finding.shard;
  }
  return json_text({{"command", "merge"},
                    {"verdict", name_of(merged.verdict())},
                    {"of", merged.command},
                    {"subject", merged.subject},
                    {"seed", merged.seed},
                    {"shards", merged.shards},
                    {"shards_finished", merged.shards_finished},
                    {"doubts", merged.doubts},
                    {"findings", findings},
                    {"counts", counts_json(merged.counts)}});
}

}  // namespace lsncheck

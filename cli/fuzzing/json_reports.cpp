// The JSON of `fuzz` and `corpus`, together because the JSON library is slow to compile.
#include <nlohmann/json.hpp>

#include "corpus_report.hpp"
#include "fuzz_report.hpp"
#include "support/output/json.hpp"

namespace lsncheck::cli {
namespace {

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json finding_json(const FuzzReport& report, const FuzzFinding& finding) {
  return {{"property", finding.cause.kind},
          {"detail", finding.cause.detail},
          {"file", finding.file},
          {"replay", report.replay_command(finding)},
          {"cause", finding.cause.key()},
          {"target", finding.target},
          {"flaky", finding.flaky},
          {"inputs", finding.inputs},
          {"log", text_or_null(finding.log)}};
}

Json target_json(const TargetSummary& target) {
  return {{"name", target.name},
          {"executions", target.tally.executions},
          {"seconds", target.tally.seconds},
          {"edges", target.tally.edges},
          {"features", target.tally.features},
          {"corpus", target.tally.inputs},
          {"findings", target.causes},
          {"stopped_early", target.given_up}};
}

Json part_json(const CorpusPart& part) {
  return {{"name", part.name}, {"files", part.files}, {"bytes", part.bytes}};
}

}  // namespace

std::string fuzz_json(const FuzzReport& report) {
  const FuzzSummary& summary = report.summary;
  Json json = {{"command", "fuzz"},          {"verdict", name_of(summary.verdict())},
               {"subject", summary.subject}, {"seed", summary.seed ? Json(*summary.seed) : Json()},
               {"shard", nullptr},           {"folder", text_or_null(summary.folder)},
               {"resumed", summary.resumed}, {"mended", summary.mended},
               {"doubts", summary.doubts},   {"skipped", summary.skipped},
               {"targets", Json::array()},   {"findings", Json::array()},
               {"counts", Json::array()}};
  if (const auto& shard = summary.shard) {
    json["shard"] = {{"index", shard->index}, {"count", shard->count}, {"plan", summary.plan}};
  }
  for (const TargetSummary& target : summary.targets)
    json["targets"].push_back(target_json(target));
  for (const FuzzFinding& each : summary.findings)
    json["findings"].push_back(finding_json(report, each));
  for (const auto& [group, name, count, floor] : summary.counts()) {
    json["counts"].push_back(
        {{"group", group}, {"name", name}, {"count", count}, {"floor", floor}});
  }
  return json_text(json);
}

std::string corpus_json(const CorpusReport& report) {
  const CorpusPart total = total_of(report.parts);
  Json json = {{"command", "corpus"},     {"verdict", report.complaints.empty() ? "pass" : "fail"},
               {"folder", report.folder}, {"files", total.files},
               {"bytes", total.bytes},    {"complaints", report.complaints},
               {"parts", Json::array()},  {"merged", Json::array()}};
  for (const CorpusPart& part : report.parts) json["parts"].push_back(part_json(part));
  for (const auto& [name, offered, added, removed] : report.merged) {
    json["merged"].push_back(
        {{"name", name}, {"offered", offered}, {"added", added}, {"removed", removed}});
  }
  return json_text(json);
}

}  // namespace lsncheck::cli

// The JSON of `fuzz` and `corpus`.
#include <nlohmann/json.hpp>

#include "corpus_report.hpp"
#include "fuzz_report.hpp"
#include "report/summary.hpp"

namespace lsncheck::cli {
namespace {

Json finding_json(const FuzzReport& report, const FuzzFinding& finding) {
  return {{"property", released_name(finding.cause.kind)},
          {"name", finding.cause.kind},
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
  Json json = summary_json("fuzz", summary, summary.verdict());
  json.update({{"folder", text_or_null(summary.folder)},
               {"resumed", summary.resumed},
               {"mended", summary.mended},
               {"skipped", summary.skipped},
               {"targets", Json::array()}});
  for (const TargetSummary& target : summary.targets)
    json["targets"].push_back(target_json(target));
  for (const FuzzFinding& each : summary.findings)
    json["findings"].push_back(finding_json(report, each));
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

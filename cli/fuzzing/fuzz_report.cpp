#include "fuzz_report.hpp"

#include <fmt/core.h>

#include "report/outcome.hpp"
#include "support/output/junit.hpp"
#include "support/text.hpp"

namespace lsncheck::cli {
namespace {

std::string indented(std::string_view text) {
  std::string lines = "    ";
  for (const char c : printable_lines(text)) lines += c == '\n' ? "\n    " : std::string(1, c);
  return lines.substr(0, lines.find_last_not_of(" \n") + 1) + "\n";
}

std::string labelled(std::string_view label, std::string_view text) {
  return fmt::format("  {:10}{}\n", std::string(label) + ":", printable(text));
}

std::string one_finding_text(const FuzzReport& report, const FuzzFinding& finding) {
  const std::string replay = report.replay_command(finding);
  const std::string origin = labelled(
      "found by", fmt::format("fuzz_{}, {}", finding.target, counted(finding.inputs, "time")));
  if (finding.explained) {
    // As `replay` shows it, which names the file where `check` names the engine.
    Finding shown = *finding.explained;
    shown.engine = "replay";
    const Outcome outcome;
    return finding_text({"fuzz", outcome, [&](const std::string&) { return std::string(replay); }},
                        shown) +
           origin;
  }
  std::string text =
      fmt::format("{}{}: {}\n", printable(finding.cause.kind), finding.flaky ? " (flaky)" : "",
                  indented(finding.cause.detail).substr(4));
  if (!finding.readable.empty()) text += indented(finding.readable) + "\n";
  if (finding.flaky) text += labelled("flaky", "the input did not fail again in a new process");
  if (!finding.log.empty()) text += labelled("report", finding.log);
  return text + labelled("file", finding.file) + labelled("replay", replay) + origin;
}

std::string headline_of(const FuzzSummary& summary) {
  std::string text(entry_of(summary.verdict()).meaning);
  if (!summary.subject.empty()) text += ": " + printable(summary.subject);
  if (!summary.findings.empty()) text += " has " + counted(summary.findings.size(), "finding");
  return text + "\n";
}

}  // namespace

std::string targets_table(const FuzzSummary& summary) {
  constexpr auto row = "  {:13}{:>14}{:>10}{:>8}{:>10}{:>8}{:>10}{}\n";
  std::string text = fmt::format(row, "target", "executions", "a second", "edges", "features",
                                 "corpus", "findings", "");
  for (const auto& [name, tally, causes, running, given_up] : summary.targets) {
    const double rate =
        tally.seconds > 0 ? static_cast<double>(tally.executions) / tally.seconds : 0;
    text +=
        fmt::format(row, name, grouped(tally.executions), grouped(static_cast<std::uint64_t>(rate)),
                    grouped(tally.edges), grouped(tally.features), grouped(tally.inputs), causes,
                    given_up  ? "  stopped: it keeps failing"
                    : running ? "  *"
                              : "");
  }
  return text;
}

std::string fuzz_text(const FuzzReport& report) {
  const FuzzSummary& summary = report.summary;
  std::string text;
  for (const FuzzFinding& finding : summary.findings)
    text += one_finding_text(report, finding) + "\n";
  text += headline_of(summary);
  for (const std::string& skipped : summary.skipped) text += labelled("skipped", skipped);
  if (summary.targets.empty()) return text;
  if (summary.folder.empty()) {
    for (const Count& count : summary.counts) {
      text +=
          labelled("ran", fmt::format("{} in fuzz_{}", counted(count.count, "case"), count.name));
    }
    return text;
  }
  text += targets_table(summary);
  text += labelled("seed", std::to_string(*summary.seed));
  text += labelled("folder", summary.folder + (summary.resumed ? " (resumed)" : ""));
  if (summary.mended > 0) {
    text += labelled("mended", counted(summary.mended, "input") +
                                   " that failed in an earlier build, or under other limits");
  }
  return text;
}

std::string fuzz_junit(const FuzzReport& report) {
  using enum JunitCase::Status;
  const FuzzSummary& summary = report.summary;
  std::vector<JunitCase> cases;
  for (const FuzzFinding& finding : summary.findings) {
    const Cause& cause = finding.cause;
    cases.push_back({finding.target + ": " + cause.key(), failure,
                     cause.detail.substr(0, cause.detail.find('\n')),
                     one_finding_text(report, finding)});
  }
  for (const TargetSummary& target : summary.targets) {
    if (target.causes > 0) continue;
    const bool finished = summary.doubts.empty() && target.tally.executions > 0;
    cases.push_back({target.name, finished ? passed : skipped, "unfinished"});
  }
  for (const std::string& doubt : summary.doubts) {
    cases.push_back({"campaign", error, doubt.substr(0, doubt.find('\n')), doubt});
  }
  return junit_text("lsncheck fuzz", cases);
}

}  // namespace lsncheck::cli

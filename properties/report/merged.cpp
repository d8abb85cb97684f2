#include "report/merged.hpp"

#include <fmt/core.h>

#include "support/output/junit.hpp"
#include "support/text.hpp"

namespace lsncheck {
namespace {

std::string headline(const Merged& merged) {
  const std::string_view verdict = entry_of(merged.verdict()).meaning;
  if (merged.shards == 0) return fmt::format("{}: no shard could be read", verdict);
  return fmt::format("{}: {} of {}, seed {}, {} of {} finished", verdict, merged.command,
                     merged.subject, merged.seed, merged.shards_finished,
                     counted(merged.shards, "shard"));
}

std::string title(const MergedFinding& finding) {
  return fmt::format("{}{} in shard {}", finding.property, finding.allowed ? " (allowed)" : "",
                     finding.shard);
}

}  // namespace

std::string merged_text(const Merged& merged) {
  std::string text;
  for (const MergedFinding& finding : merged.findings) {
    text += fmt::format("{}: {}\n  replay: {}\n\n", title(finding), finding.detail, finding.replay);
  }
  text += headline(merged) + "\n";
  for (const Count& count : merged.counts) {
    const bool is_work = merged.command != "check" || count.group == "cases";
    if (is_work)
      text += fmt::format("  {} {}: {}\n", count.group, count.name, grouped(count.count));
  }
  for (const std::string& doubt : merged.doubts) text += "  " + doubt + "\n";
  return printable_lines(text);
}

std::string merged_junit(const Merged& merged) {
  using enum JunitCase::Status;
  std::vector<JunitCase> tests;
  tests.reserve(merged.findings.size() + 1);
  for (const MergedFinding& finding : merged.findings) {
    tests.push_back(
        {title(finding), finding.allowed ? skipped : failure, finding.detail, finding.replay});
  }
  tests.push_back({"the run is conclusive",
                   merged.verdict() == Verdict::inconclusive ? error : passed, headline(merged),
                   merged_text(merged)});
  return junit_text("lsncheck.merge", tests);
}

}  // namespace lsncheck

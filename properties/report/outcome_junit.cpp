#include <fmt/core.h>

#include "report/outcome.hpp"
#include "report/summary.hpp"

namespace lsncheck {
namespace {

using enum JunitCase::Status;

void add_finding(JunitCase& test, const Report& report, const Finding& finding) {
  test.details += finding_text(report, finding);
  if (test.result == failure) return;
  test.result = finding.allowed ? skipped : failure;
  const std::string& detail = finding.violation.detail;
  test.message =
      fmt::format("{}{}: {}", finding.allowed ? "allowed: " : "",
                  name_of(finding.violation.property), detail.substr(0, detail.find('\n')));
}

JunitCase file_case(const Report& report, const ReplayedFile& file) {
  if (file.unreadable) return {file.path, error, *file.unreadable};
  if (file.skipped) return {file.path, skipped, *file.skipped};
  JunitCase test{file.path};
  for (const Finding& finding : report.outcome.findings) {
    if (finding.file == file.path) add_finding(test, report, finding);
  }
  return test;
}

std::vector<JunitCase> property_cases(const Report& report) {
  const Outcome& outcome = report.outcome;
  std::vector<JunitCase> tests;
  for (const Property property : all_of<Property>()) {
    JunitCase test{std::string(name_of(property)), skipped, "not tested"};
    for (const Count& count : outcome.counts) {
      if (count.group == "property" && count.name == test.name && count.count > 0)
        test = {test.name};
    }
    for (const Finding& finding : outcome.findings) {
      if (finding.violation.property == property) add_finding(test, report, finding);
    }
    if (test.message != "not tested") tests.push_back(std::move(test));
  }
  return tests;
}

}  // namespace

std::string outcome_junit(const Report& report) {
  const Outcome& outcome = report.outcome;
  std::vector<JunitCase> tests;
  if (outcome.files.empty()) tests = property_cases(report);
  for (const ReplayedFile& file : outcome.files) tests.push_back(file_case(report, file));

  std::string details = outcome.error ? *outcome.error + "\n" : "";
  for (const auto& [label, line] : summary_lines(outcome)) {
    details += fmt::format("{}: {}\n", label, line);
  }
  tests.push_back(conclusive_case(outcome.verdict(), headline(outcome), details));
  return junit_text("lsncheck." + report.command, tests);
}

}  // namespace lsncheck

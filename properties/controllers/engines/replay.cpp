#include "controllers/engines/replay.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "controllers/checks/fitting.hpp"
#include "controllers/generators/fuzz_inputs.hpp"
#include "support/errors.hpp"
#include "support/interrupt.hpp"
#include "support/text.hpp"

namespace lsncheck {
namespace {

class Replay {
 public:
  Replay(const Setting& setting, const Subjects& subjects, Outcome& outcome,
         CheckReader check_reader)
      : setting_(setting), subjects_(subjects), outcome_(outcome), check_reader_(check_reader) {}

  void run(const StoredCases& stored) {
    ReplayedFile& file = outcome_.files.emplace_back(stored.file);
    if (stored.is_for_reader()) return run_reader(stored, file);
    bool ran = false;
    for (Trace trace : stored.traces) {
      file.skipped = adapt(trace, file);
      if (!file.skipped) judge_case(trace, file);
      ran = ran || !file.skipped;
    }
    if (ran) file.skipped.reset();
  }

  const Counters& counters() const { return counters_; }

 private:
  void run_reader(const StoredCases& stored, ReplayedFile& file) {
    if (check_reader_ == nullptr || subjects_.comparison != Comparison::exact) {
      file.skipped = "it is input for one of lsncheck's own readers";
    } else if (const auto failure = check_reader_(stored.target, stored.bytes)) {
      add({{{Property::reader_check, *failure}, {}, "replay", outcome_.files.size()}}, file);
    }
  }

  /// Leaves out what does not apply to this subject. If that is everything, says why.
  std::optional<std::string> adapt(Trace& trace, ReplayedFile& file) const {
    if (trace.runs_world() && ingredients_of(trace).meets(setting_.unwanted)) {
      return "it holds what --without leaves out";
    }
    const bool had_expectations = !trace.expectations.empty();
    auto skipped =
        fit_to_subjects(trace, file.is_trace ? Origin::trace_file : Origin::fuzz_input, subjects_);
    if (!skipped && had_expectations && trace.expectations.empty())
      file.expectations_ignored = true;
    return skipped;
  }

  void judge_case(const Trace& trace, const ReplayedFile& file) {
    const CaseResult result = judge(trace, subjects_, counters_);
    const auto failure = [&](const Violation& violation) {
      return Failure{violation, trace, "replay", outcome_.files.size()};
    };
    for (const Violation& violation : result.violations) {
      if (trace.expected_violations.contains(violation.property)) continue;
      add(confirm(failure(violation), subjects_), file);
    }
    for (const Property property : trace.expected_violations.values()) {
      if (result.find(property) != nullptr) continue;
      const std::string detail =
          fmt::format("{} was expected to be violated, and held", name_of(property));
      add({failure({Property::expectation, detail}), trace.size()}, file);
    }
  }

  void add(Finding finding, const ReplayedFile& file) {
    finding.file = file.path;
    finding.allowed = setting_.allowed.contains(finding.violation.property);
    outcome_.findings.push_back(std::move(finding));
  }

  const Setting& setting_;
  const Subjects& subjects_;
  Outcome& outcome_;
  CheckReader check_reader_;
  Counters counters_;
};

}  // namespace

Outcome run_replay(const Setting& setting, std::span<const StoredCases> corpus, bool first_only,
                   CheckReader check_reader) {
  const Subjects subjects = setting.make_subjects();
  Outcome outcome(setting, subjects);
  Replay replay(setting, subjects, outcome, check_reader);
  const auto add_error = [&](const std::string& cause) {
    outcome.error = outcome.error ? *outcome.error + "\n" + cause : cause;
  };
  for (const StoredCases& stored : corpus) {
    if (interrupts() > 0) outcome.doubts.emplace_back("the run was interrupted");
    if (!outcome.doubts.empty() || (first_only && !outcome.findings.empty())) break;
    setting.show_progress(fmt::format("replaying: {} of {} files", grouped(outcome.files.size()),
                                      grouped(corpus.size())));
    if (stored.file.unreadable) add_error(*stored.file.unreadable);
    try {
      replay.run(stored);
    } catch (const CannotJudge& error) {
      outcome.files.back().unreadable = stored.file.path + ": " + error.what();
      add_error(*outcome.files.back().unreadable);
      break;
    }
  }
  if (std::ranges::all_of(outcome.files,
                          [](const ReplayedFile& file) { return file.skipped.has_value(); })) {
    outcome.doubts.emplace_back("no file was run");
  }
  outcome.add_counters(replay.counters());
  return outcome;
}

}  // namespace lsncheck

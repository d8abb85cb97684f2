#include "controllers/engines/replay.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "controllers/generators/fuzz_inputs.hpp"
#include "controllers/subjects/protocol.hpp"
#include "support/cannot_judge.hpp"
#include "support/interrupt.hpp"
#include "support/text.hpp"

namespace lsncheck {
namespace {

/// An operation that the trace's packages call, or would to finish, and that the subject lacks.
std::optional<Operation> missing_operation(const Capabilities& capabilities, const Trace& trace) {
  for (const Event& event : trace.events) {
    std::optional<Operation> operation = operation_of(event.action);
    if (event.action == Action::bare_copy) operation = Operation::mark_initial_load_end;
    if (event.action == Action::snapshot || event.action == Action::quiet_copy) {
      operation = Operation::mark_cdc_start;
    }
    if (operation && !capabilities.offers(*operation)) return operation;
  }
  return std::nullopt;
}

class Replay {
 public:
  Replay(const Setting& setting, const Lineup& lineup, Outcome& outcome, CheckParser check_parser)
      : setting_(setting), lineup_(lineup), outcome_(outcome), check_parser_(check_parser) {}

  void run(const StoredCases& stored) {
    ReplayedFile& file = outcome_.files.emplace_back(stored.file);
    if (stored.is_for_parser()) return run_parser(stored, file);
    bool ran = false;
    for (Trace trace : stored.traces) {
      file.skipped = adapt(trace, file);
      if (!file.skipped) judge_case(trace, file);
      ran = ran || !file.skipped;
    }
    if (ran) file.skipped.reset();
  }

  const Reach& reach() const { return reach_; }

 private:
  void run_parser(const StoredCases& stored, ReplayedFile& file) {
    if (check_parser_ == nullptr || lineup_.comparison != Comparison::exact) {
      file.skipped = "it is input for one of lsncheck's own readers";
    } else if (const auto failure = check_parser_(stored.target, stored.bytes)) {
      add({{{parser_property, *failure}, {}, "replay", outcome_.files.size()}}, file);
    }
  }

  /// Leaves out what does not apply to this subject. If that is everything, says why.
  std::optional<std::string> adapt(Trace& trace, ReplayedFile& file) const {
    if (trace.runs_world() && ingredients_of(trace).meets(setting_.unwanted)) {
      return "it holds what --without leaves out";
    }
    if (lineup_.comparison == Comparison::exact) return std::nullopt;

    if (!trace.hazards.empty() && !trace.expected_violations.empty()) {
      return "it records what a hazard does to the model";
    }
    // A fuzzer's events are as good with some left out. A trace was stored for what all of it does.
    const std::optional<Operation> missing = missing_operation(outcome_.capabilities, trace);
    if (missing && file.is_trace) {
      return fmt::format("it needs {}, which the controller does not offer", name_of(*missing));
    }
    const bool in_world = trace.runs_world();
    trace.texts.clear();
    std::erase_if(trace.calls, [&](const Call& call) {
      return lineup_.comparison == Comparison::none || !is_sendable(call.state) ||
             !outcome_.capabilities.offers(call.operation);
    });
    if (!in_world && trace.calls.empty())
      return "it holds only strings and calls for the SSIS machine";

    const bool names_states = std::ranges::any_of(trace.expectations, [](const Expectation& each) {
      return each.kind == Expectation::Kind::state;
    });
    if (names_states && lineup_.comparison == Comparison::none) {
      trace.expectations.clear();
      file.expectations_ignored = true;
    }
    return std::nullopt;
  }

  void judge_case(const Trace& trace, const ReplayedFile& file) {
    const Verdict verdict = judge(trace, lineup_, reach_);
    const auto failure = [&](const Violation& violation) {
      return Failure{violation, trace, "replay", outcome_.files.size()};
    };
    for (const Violation& violation : verdict.violations) {
      if (trace.expected_violations.contains(violation.property)) continue;
      add(confirm(failure(violation), [&] { return lineup_; }), file);
    }
    for (const Property property : trace.expected_violations.values()) {
      if (verdict.find(property) != nullptr) continue;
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
  const Lineup& lineup_;
  Outcome& outcome_;
  CheckParser check_parser_;
  Reach reach_;
};

}  // namespace

Outcome run_replay(const Setting& setting, std::span<const StoredCases> corpus, bool first_only,
                   CheckParser check_parser) {
  const Lineup lineup = setting.make_lineup();
  Outcome outcome(setting, lineup);
  Replay replay(setting, lineup, outcome, check_parser);
  const auto add_trouble = [&](const std::string& cause) {
    outcome.trouble = outcome.trouble ? *outcome.trouble + "\n" + cause : cause;
  };
  for (const StoredCases& stored : corpus) {
    if (interrupts() > 0) outcome.doubts.emplace_back("the run was interrupted");
    if (!outcome.doubts.empty() || (first_only && !outcome.findings.empty())) break;
    setting.show_progress(fmt::format("replaying: {} of {} files", grouped(outcome.files.size()),
                                      grouped(corpus.size())));
    if (stored.file.unreadable) add_trouble(*stored.file.unreadable);
    try {
      replay.run(stored);
    } catch (const CannotJudge& error) {
      outcome.files.back().unreadable = stored.file.path + ": " + error.what();
      add_trouble(*outcome.files.back().unreadable);
      break;
    }
  }
  if (std::ranges::all_of(outcome.files,
                          [](const ReplayedFile& file) { return file.skipped.has_value(); })) {
    outcome.doubts.emplace_back("no file was run");
  }
  outcome.add_reach(replay.reach());
  return outcome;
}

}  // namespace lsncheck

#include "controllers/engines/gate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>
#include <mutex>
#include <tuple>

#include "controllers/generators/cases.hpp"
#include "controllers/subjects/protocol.hpp"
#include "core/case_loop.hpp"
#include "support/errors.hpp"
#include "support/interrupt.hpp"
#include "support/text.hpp"

namespace lsncheck {
namespace {

constexpr std::size_t traces_per_block = 250;

/// The failures worth shrinking, in bounded memory, whatever order they come in.
class Shortlist {
 public:
  void offer(Failure failure) {
    // One that needs no crash or cleanup is worth more to its reader than a shorter one that does.
    const bool faultless =
        without(failure.trace, {Ingredient::crash, Ingredient::cleanup}) == failure.trace;
    std::vector<Failure>& rivals = kept_[{failure.violation.property, faultless}];
    rivals.push_back(std::move(failure));
    std::ranges::sort(rivals, {}, [](const Failure& each) {
      return std::tuple(!each.trace.runs_world(), each.trace.size(), each.case_number);
    });
    if (rivals.size() > kept_of_each_kind) rivals.pop_back();
  }

  std::vector<Failure> all() const {
    std::vector<Failure> failures;
    for (const auto& [kind, rivals] : kept_)
      failures.insert(failures.end(), rivals.begin(), rivals.end());
    return failures;
  }

 private:
  static constexpr std::size_t kept_of_each_kind = 2;
  std::map<std::pair<Property, bool>, std::vector<Failure>> kept_;
};

/// The first job of the first shard searches, and then joins the others in running random cases.
class Gate {
 public:
  Gate(const Setting& setting, const GateOptions& options, Outcome& outcome)
      : setting_(setting), options_(options), outcome_(outcome) {}

  void run(const Subjects& subjects) {
    const bool any_strings = subjects.comparison == Comparison::exact || options_.fuzz_strings;
    const gen::TraceOptions traces{outcome_.capabilities, setting_.hazards, setting_.unwanted};
    const rules::CallSettings calls{
        any_strings ? rules::Strings::any : rules::Strings::stored,
        subjects.subject->is_outside() ? rules::Years::server : rules::Years::all,
        options_.samples};
    const CaseLoop loop{options_.cases, options_.shard.value_or(Shard{}), options_.jobs,
                        traces_per_block};
    outcome_.error = run_cases(loop, [&](unsigned job) -> RunBlock {
      if (job == 0 && options_.search && loop.shard.index == 1) run_search(subjects);
      return
          [this, own = job == 0 ? subjects : setting_.make_subjects(),
           cases = Cases(traces, calls)](auto numbers) { return run_block(cases, own, numbers); };
    });
    outcome_.steps += search_counters_.steps;
    if (interrupts() > 0) outcome_.doubts.emplace_back("the run was interrupted");
    outcome_.counts =
        counts_of(counters_, {outcome_.capabilities, subjects.comparison, !subjects.codecs.empty(),
                              any_strings, setting_.unwanted, options_.cases});
    outcome_.horizon = counters_.tally.horizon;
    outcome_.add_counters(counters_);
    std::ranges::move(shortlist_.all(), std::back_inserter(searched_));
    outcome_.add_findings(searched_, setting_);
  }

 private:
  void run_search(const Subjects& subjects) {
    Exploration& exploration = outcome_.exploration.emplace();
    search(setting_, subjects, *options_.search, exploration, searched_, search_counters_);
    if (exploration.ending != Ending::complete && subjects.comparison == Comparison::exact) {
      outcome_.doubts.push_back(
          fmt::format("the search is {}", entry_of(exploration.ending).meaning));
    }
  }

  bool run_block(const Cases& generators, const Subjects& subjects,
                 std::span<const std::uint64_t> block) {
    std::vector<std::uint64_t> numbers;
    const std::vector<Trace> cases = generate_block(generators, subjects, block, numbers);
    Counters counters;
    const std::vector<CaseResult> results = judge_all(cases, subjects, counters);

    const std::scoped_lock lock(mutex_);
    counters_.add(counters);
    for (std::size_t i = 0; i < cases.size(); ++i) {
      for (const Violation& violation : results[i].violations) {
        shortlist_.offer({violation, cases[i], "rapidcheck", numbers[i] + 1});
      }
      if (options_.first_only && !results[i].violations.empty()) return false;
    }
    setting_.show_progress(fmt::format("checking: {} of {} traces, {} steps",
                                       grouped(counters_.traces), grouped(options_.cases),
                                       grouped(counters_.steps)));
    return true;
  }

  /// Each number has a trace and a string, and one of each pair has a call sequence. Which one
  /// varies, so that two shards get as many.
  std::vector<Trace> generate_block(const Cases& generators, const Subjects& subjects,
                                    std::span<const std::uint64_t> block,
                                    std::vector<std::uint64_t>& numbers) const {
    std::vector<Trace> cases;
    for (const std::uint64_t number : block) {
      cases.push_back(generators.generate(options_.seed, Suite::traces, number).value());
      if (subjects.comparison != Comparison::none && std::popcount(number) % 2 == 0) {
        Trace calls = generators.generate(options_.seed, Suite::call_sequences, number).value();
        if (subjects.comparison == Comparison::conform) {
          std::erase_if(calls.calls, [](const Call& call) { return !is_sendable(call.state); });
        }
        if (!calls.calls.empty()) cases.push_back(std::move(calls));
      }
      if (!subjects.codecs.empty()) {
        cases.push_back(generators.generate(options_.seed, Suite::strings, number).value());
      }
      numbers.resize(cases.size(), number);
    }
    return cases;
  }

  const Setting& setting_;
  const GateOptions& options_;
  Outcome& outcome_;
  std::vector<Failure> searched_;
  /// Apart from the rest, so that the search cannot reach a floor that the generators miss.
  Counters search_counters_;

  std::mutex mutex_;  // Guards the rest.
  Counters counters_;
  Shortlist shortlist_;
};

}  // namespace

Outcome run_gate(const Setting& setting, const GateOptions& options) {
  assert_that(!options.first_only || options.jobs == 1, "only one job looks for the first failure");
  const Subjects subjects = setting.make_subjects();
  Outcome outcome(setting, subjects);
  outcome.seed = options.seed;
  outcome.shard = options.shard;
  // Shards that divide the cases in another way must not merge with these.
  outcome.plan = fmt::format("{} cases taken in turn{}", options.cases,
                             options.fuzz_strings ? ", fuzzed strings" : "");
  Gate(setting, options, outcome).run(subjects);
  if (options.first_only && !outcome.findings.empty()) {
    const auto size = [](const Finding& finding) { return finding.trace.size(); };
    outcome.findings = {*std::ranges::min_element(outcome.findings, {}, size)};
  }
  return outcome;
}

}  // namespace lsncheck

#include "controllers/engines/gate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <thread>
#include <tuple>

#include "controllers/generators/generators.hpp"
#include "controllers/subjects/protocol.hpp"
#include "support/errors.hpp"
#include "support/interrupt.hpp"
#include "support/text.hpp"

namespace lsncheck {
namespace {

constexpr std::uint64_t traces_per_block = 250;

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

/// Threads take the search, and then blocks of cases, until none is left.
class Gate {
 public:
  Gate(const Setting& setting, const GateOptions& options, Outcome& outcome)
      : setting_(setting), options_(options), outcome_(outcome) {}

  void run(const Subjects& subjects) {
    const bool any_strings = subjects.comparison == Comparison::exact || options_.fuzz_strings;
    generator_settings_ = {outcome_.capabilities, setting_.hazards, setting_.unwanted,
                           any_strings ? Strings::any : Strings::stored, options_.samples};
    {
      std::vector<std::jthread> helpers;
      for (unsigned job = 1; job < options_.jobs; ++job) {
        helpers.emplace_back([this] { guarded([&] { run_blocks(setting_.make_subjects()); }); });
      }
      guarded([&] {
        if (options_.search && shard_.index == 1) run_search(subjects);
        run_blocks(subjects);
      });
    }
    if (interrupts() > 0) outcome_.doubts.emplace_back("the run was interrupted");
    outcome_.counts =
        counts_of(counters_, {outcome_.capabilities, subjects.comparison, !subjects.codecs.empty(),
                              any_strings, setting_.unwanted, options_.cases});
    outcome_.add_counters(counters_);
    std::ranges::move(shortlist_.all(), std::back_inserter(searched_));
    outcome_.add_findings(searched_, setting_);
  }

 private:
  template <typename Work>
  void guarded(Work work) {
    try {
      work();
    } catch (const std::exception& error) {
      const std::scoped_lock lock(mutex_);
      if (!outcome_.error) outcome_.error = error.what();
      stopped_ = true;
    }
  }

  void run_search(const Subjects& subjects) {
    // Counted apart, so that the search cannot make up for a generator that has gone blind.
    Counters apart;
    Exploration& exploration = outcome_.exploration.emplace();
    guarded([&] { search(setting_, subjects, *options_.search, exploration, searched_, apart); });
    const std::scoped_lock lock(mutex_);
    outcome_.steps += apart.steps;
    if (exploration.ending != Ending::complete && subjects.comparison == Comparison::exact) {
      outcome_.doubts.push_back(
          fmt::format("the search is {}", entry_of(exploration.ending).meaning));
    }
  }

  void run_blocks(const Subjects& subjects) {
    const Generators generators(generator_settings_);
    while (!stopped_ && interrupts() == 0) {
      const std::uint64_t block = blocks_taken_++ * shard_.count + shard_.index - 1;
      const std::uint64_t first = block * traces_per_block;
      if (first >= options_.cases) return;
      std::vector<std::uint64_t> numbers;
      const std::vector<Trace> cases = generate_block(generators, subjects, first, numbers);
      Counters counters;
      const std::vector<CaseResult> results = judge_all(cases, subjects, counters);

      const std::scoped_lock lock(mutex_);
      counters_.add(counters);
      for (std::size_t i = 0; i < cases.size(); ++i) {
        for (const Violation& violation : results[i].violations) {
          shortlist_.offer({violation, cases[i], "rapidcheck", numbers[i] + 1});
        }
        if (options_.first_only && !results[i].violations.empty()) return;
      }
      setting_.show_progress(fmt::format("checking: {} of {} traces, {} steps",
                                         grouped(counters_.traces), grouped(options_.cases),
                                         grouped(counters_.steps)));
    }
  }

  /// Each number has a trace, a string and, if it is even, a call sequence.
  std::vector<Trace> generate_block(const Generators& generators, const Subjects& subjects,
                                    std::uint64_t first,
                                    std::vector<std::uint64_t>& numbers) const {
    std::vector<Trace> cases;
    for (std::uint64_t number = first; number < std::min(first + traces_per_block, options_.cases);
         ++number) {
      cases.push_back(generators.generate(options_.seed, Suite::traces, number));
      if (subjects.comparison != Comparison::none && number % 2 == 0) {
        Trace calls = generators.generate(options_.seed, Suite::call_sequences, number);
        if (subjects.comparison == Comparison::conform) {
          std::erase_if(calls.calls, [](const Call& call) { return !is_sendable(call.state); });
        }
        if (!calls.calls.empty()) cases.push_back(std::move(calls));
      }
      if (!subjects.codecs.empty()) {
        cases.push_back(generators.generate(options_.seed, Suite::strings, number));
      }
      numbers.resize(cases.size(), number);
    }
    return cases;
  }

  const Setting& setting_;
  const GateOptions& options_;
  Shard shard_ = options_.shard.value_or(Shard{});
  GeneratorSettings generator_settings_;
  std::vector<Failure> searched_;
  std::atomic<std::uint64_t> blocks_taken_ = 0;
  std::atomic<bool> stopped_ = false;

  std::mutex mutex_;  // Guards the rest.
  Outcome& outcome_;
  Counters counters_;
  Shortlist shortlist_;
};

}  // namespace

Outcome run_gate(const Setting& setting, const GateOptions& options) {
  if (options.shard && options.cases <= (options.shard->count - 1) * traces_per_block) {
    throw CannotJudge(
        fmt::format("a shard would have no case to run: cases go in blocks of {}, so give fewer "
                    "shards or --cases {}",
                    traces_per_block, options.shard->count * traces_per_block));
  }
  const Subjects subjects = setting.make_subjects();
  Outcome outcome(setting, subjects);
  outcome.seed = options.seed;
  outcome.shard = options.shard;
  outcome.plan =
      fmt::format("{} cases{}", options.cases, options.fuzz_strings ? ", fuzzed strings" : "");
  Gate(setting, options, outcome).run(subjects);
  if (options.first_only && !outcome.findings.empty()) {
    const auto size = [](const Finding& finding) { return finding.trace.size(); };
    outcome.findings = {*std::ranges::min_element(outcome.findings, {}, size)};
  }
  return outcome;
}

}  // namespace lsncheck

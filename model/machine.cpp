#include "model/machine.hpp"

#include <algorithm>

#include "model/codec.hpp"

namespace lsncheck::model {
namespace {

constexpr std::array<std::string_view, 6> operation_names = {
    "MarkInitialLoadStart", "MarkInitialLoadEnd", "MarkCdcStart",
    "ResetCdcState",        "GetProcessingRange", "MarkProcessedRange"};

Lsn plus_one(const Lsn& lsn) {
  Lsn sum = lsn;
  for (auto byte = sum.rbegin(); byte != sum.rend(); ++byte) {
    if (++*byte != 0x00) return sum;
  }
  return lsn;  // It was all ones, and stays so.
}

Lsn minus_one(const Lsn& lsn) {
  Lsn difference = lsn;
  for (auto byte = difference.rbegin(); byte != difference.rend(); ++byte) {
    if (--*byte != 0xFF) return difference;
  }
  return lsn;  // It was zero, and stays so.
}

/// The three ways in which a rule can end.
struct Step {
  std::string_view stored;
  const Call& call;

  Outcome refuse(std::string_view rule, std::string_view refusal) const {
    return {.rule = rule, .state = std::string(stored), .refusal = refusal};
  }

  Outcome write(std::string_view rule, State state) const {
    state.ts = call.now;
    return {.rule = rule, .state = format(state)};
  }

  Outcome open(std::string_view rule, const State& state) const {
    Outcome outcome = write(rule, state);
    if (*state.ce > *state.cs) {
      const bool reprocessing = state.name == Name::ilupdate || state.name == Name::tfredo;
      outcome.range = Range{plus_one(*state.cs), *state.ce, reprocessing};
    }
    if (rule == "update-redo" || rule == "feed-redo") {
      outcome.warnings.emplace_back("unfinished-run");
    }
    if (outcome.range && outcome.range->from < call.min) {
      outcome.warnings.emplace_back("retention-gap");
    }
    if (*state.cs > call.log) outcome.warnings.emplace_back("ahead-of-log");
    return outcome;
  }
};

}  // namespace

Outcome step(std::string_view stored, const Call& call) {
  using enum Name;
  using enum Operation;
  const Step end{stored, call};
  const auto& [operation, log, max, min, now, lsn] = call;

  if (operation == mark_initial_load_start) {
    return end.write("load-start", {.name = ilstart, .ir = InitialRange{log, std::nullopt}});
  }
  if (operation == mark_cdc_start) {
    return end.write("cdc-start", {.name = tfend, .cs = lsn.value_or(log)});
  }
  if (operation == reset_cdc_state) {
    if (!max || *max < min) return end.refuse("reset", "no-max-lsn");
    return end.write("reset", {.name = tfend, .cs = max});
  }

  const auto parsed = parse(stored);
  if (!parsed) return end.refuse("bad-state", "bad-state");
  const auto& [name, cs, ce, ir, ts, er] = *parsed;
  const bool feed_is_open = name == tfstart || name == tfredo;

  if (name == ilstart && operation == mark_initial_load_end) {
    return end.write("load-end", {.name = ilend, .ir = InitialRange{ir->start, plus_one(log)}});
  }
  if (name == initial && operation == mark_initial_load_end) {
    return end.write("load-end-only",
                     {.name = ilend, .ir = InitialRange{minus_one(min), plus_one(log)}});
  }
  if (name == ilend && operation == get_processing_range) {
    if (!max) return end.refuse("update-open", "no-max-lsn");
    const Lsn position = cs.value_or(ir->start);
    const InitialRange range{ir->start, ir->end.value_or(plus_one(log))};
    return end.open(
        "update-open",
        {.name = ilupdate, .cs = position, .ce = std::max(position, *max), .ir = range});
  }
  if (name == ilupdate && operation == get_processing_range) {
    return end.open("update-redo", {.name = ilupdate, .cs = cs, .ce = ce, .ir = ir});
  }
  if (name == ilupdate && operation == mark_processed_range) {
    const Lsn processed = std::max(*cs, *ce);
    if (ir->end && processed >= *ir->end) {
      return end.write("update-done", {.name = tfend, .cs = processed});
    }
    return end.write("update-partial", {.name = ilend, .cs = processed, .ir = ir});
  }
  if (name == tfend && operation == get_processing_range) {
    if (!max) return end.refuse("feed-open", "no-max-lsn");
    return end.open("feed-open", {.name = tfstart, .cs = cs, .ce = std::max(*cs, *max)});
  }
  if (feed_is_open && operation == get_processing_range) {
    return end.open("feed-redo", {.name = tfredo, .cs = cs, .ce = ce});
  }
  if (feed_is_open && operation == mark_processed_range) {
    return end.write("feed-done", {.name = tfend, .cs = std::max(*cs, *ce)});
  }
  if (name == error) return end.refuse("stay-error", "unexpected-operation");

  const std::string reason = std::string(operation_names.at(static_cast<unsigned>(operation))) +
                             " is not allowed in " + std::string(spelling(name));
  Outcome outcome =
      end.write("unexpected", {.name = error, .cs = cs, .ce = ce, .ir = ir, .er = reason});
  outcome.refusal = "unexpected-operation";
  return outcome;
}

}  // namespace lsncheck::model

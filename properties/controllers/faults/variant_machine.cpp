#include <fmt/core.h>

#include <charconv>

#include "controllers/faults/variant_arithmetic.hpp"
#include "controllers/faults/variants.hpp"
#include "core/calendar.hpp"

namespace lsncheck {
namespace {

using enum Fault;
using enum StateName;

/// For the faults that take many runs: a count, which they keep as the text of ER.
int count_in(const Fields& state) {
  int count = 0;
  if (state.er) std::from_chars(state.er->data(), state.er->data() + state.er->size(), count);
  return count;
}

std::optional<std::string> count_text(int count) {
  return count == 0 ? std::nullopt : std::optional(std::to_string(count));
}

/// Whether Europe's clocks show an earlier time at `now` than they did at `before`, though it is
/// later.
bool local_clock_went_back(Time before, Time now) {
  const Time change = autumn_changes.front().time_in(date_of(now).year);
  return before < change && change <= now && now - ticks_per_hour < before;
}

/// One step. Wherever `fault_` is tested, the other branch is the right behaviour.
class Step {
 public:
  Step(const Request& request, const Codec& codec, std::optional<Fault> fault)
      : request_(request), source_(request.readings), codec_(codec), fault_(fault), lsns_(fault) {}

  Reply take() const {
    const Operation operation = request_.operation;
    if (operation == Operation::mark_initial_load_start) return start_load();
    if (operation == Operation::mark_cdc_start) return start_feed();
    if (operation == Operation::reset_cdc_state) return reset();

    const Parsed old = codec_.parse(request_.state);
    if (!old) return refuse("bad-state", "bad-state");
    const auto is = [&](Operation wanted, Set<StateName> names) {
      return operation == wanted && names.contains(old->name);
    };
    if (is(Operation::mark_initial_load_end, {initial, ilstart})) return end_load(*old);
    if (is(Operation::get_processing_range, {ilend, tfend})) return open(*old);
    if (is(Operation::get_processing_range, {ilupdate, tfstart, tfredo})) return redo(*old);
    if (is(Operation::mark_processed_range, {ilupdate, tfstart, tfredo})) return mark(*old);
    if (old->name == error) return refuse("stay-error", "unexpected-operation");
    return unexpected(*old);
  }

 private:
  bool max_below_min() const { return source_.max && source_.fresh(); }

  Reply start_load() const {
    Lsn start = source_.log;
    if (fault_ == null_max_at_load && !source_.max) start = 0;
    if (fault_ == load_below_min && max_below_min()) start = *source_.max;
    return write("load-start", {.name = ilstart, .ir_start = start});
  }

  Reply start_feed() const {
    if (fault_ == old_snapshot_refused && request_.lsn.value_or(source_.log) < source_.log) {
      return refuse("cdc-start", "stale-snapshot");
    }
    const Lsn here =
        fault_ == start_from_lagging_max && !source_.fresh() ? *source_.max : source_.log;
    const Lsn start = fault_ == snapshot_lsn_ignored ? here : request_.lsn.value_or(here);
    return write("cdc-start", {.name = tfend, .cs = start});
  }

  Reply reset() const {
    const bool overlooked = fault_ == (source_.max ? reset_below_min : null_max_at_reset);
    if (source_.fresh() && !overlooked) return refuse("reset", "no-max-lsn");
    return write("reset", {.name = tfend, .cs = source_.max.value_or(0)});
  }

  Reply end_load(const Fields& old) const {
    if (fault_ == busy_load_refused && old.ir_start.value_or(source_.log) != source_.log) {
      return refuse("load-end", "source-changed");
    }
    const Lsn last = fault_ == load_end_from_max ? source_.max.value_or(source_.log) : source_.log;
    const Lsn start = old.ir_start.value_or(source_.min == 0 ? 0 : source_.min - 1);
    return write(old.name == ilstart ? "load-end" : "load-end-only",
                 {.name = ilend, .ir_start = start, .ir_end = lsns_.next(last)});
  }

  bool starts_from_max(const Fields& old) const {
    const Time gap = source_.now - old.ts;
    return (fault_ == skips_every_50th && count_in(old) == 50) ||
           (fault_ == idle_streak_skips && count_in(old) == 40) ||
           (fault_ == minutes_gap_skips && gap >= 10 * ticks_per_minute &&
            gap <= 50 * ticks_per_minute) ||
           (fault_ == repeated_hour_skips && local_clock_went_back(old.ts, source_.now));
  }

  /// The count that a mark leaves.
  std::optional<std::string> count_after(const Fields& old) const {
    if (fault_ == skips_every_50th) return count_text(count_in(old) % 50 + 1);
    const bool counts = fault_ == idle_streak_skips && old.ce <= old.cs;
    return count_text(counts ? std::min(count_in(old), 39) + 1 : 0);
  }

  Reply open(const Fields& old) const {
    const bool after_load = old.name == ilend;
    const char* rule = after_load ? "update-open" : "feed-open";
    if (!source_.max) return refuse(rule, "no-max-lsn");
    Fields state{.name = after_load ? ilupdate : tfstart, .cs = old.cs};
    if (after_load) {
      state.ir_start = old.ir_start;
      state.ir_end = old.ir_end.value_or(lsns_.next(source_.log));
      if (!state.cs) state.cs = fault_ == first_range_from_ir_end ? state.ir_end : state.ir_start;
    }
    if (fault_ == retention_off_by_one && *state.cs + 1 == source_.min) {
      return refuse(rule, "retention-gap");
    }
    if (fault_ == jump_to_min && *state.cs + 1 < source_.min) state.cs = source_.min - 1;
    if (starts_from_max(old)) state.cs = std::max(state.cs, source_.max);
    state.ce = lsns_.greater(*state.cs, fault_ == range_ends_at_log ? source_.log : *source_.max);
    if (fault_ == waits_for_quiet_log && source_.log > *source_.max) state.ce = state.cs;
    if (fault_ == skips_every_50th || fault_ == idle_streak_skips) state.er = old.er;
    return yield(rule, state, false);
  }

  Reply redo(const Fields& old) const {
    Fields state{.name = tfredo, .cs = old.cs, .ce = old.ce};
    if (old.name == ilupdate) state = {ilupdate, old.cs, old.ce, old.ir_start, old.ir_end};
    if (fault_ == redo_moves_cs && old.ce > old.cs) state.cs = *old.cs + 1;
    if (fault_ == gives_up_after_20) state.er = count_text(std::clamp(count_in(old), 0, 19) + 1);
    if (fault_ == resume_after_partial || count_in(state) == 20) {
      state.cs = std::max(old.cs, old.ce);
      state.ce = std::max(state.cs, source_.max);
    }
    return yield(old.name == ilupdate ? "update-redo" : "feed-redo", state, true);
  }

  Reply yield(const char* rule, Fields state, bool again) const {
    const Lsn position = *state.cs;
    const Lsn end = *state.ce;
    if (fault_ == store_on_open) state.cs = std::max(position, end);
    Reply reply = write(rule, state);

    const bool skipped = fault_ == single_lsn_empty && end == position + 1;
    if ((lsns_.above(end, position) && !skipped) || fault_ == idle_range_inverted) {
      const bool flagged = (state.name == ilupdate && fault_ != update_unflagged) ||
                           (state.name == tfredo && fault_ != redo_unflagged);
      reply.range = {{fault_ == start_at_last ? position : lsns_.next(position), end}, flagged};
    }
    if (again) reply.warnings.emplace_back("unfinished-run");
    if (reply.range && reply.range->from < source_.min && fault_ != gap_warning_dropped) {
      reply.warnings.emplace_back("retention-gap");
    }
    if (position > source_.log) reply.warnings.emplace_back("ahead-of-log");
    return reply;
  }

  Reply mark(const Fields& old) const {
    Lsn end = fault_ == mark_rereads_max ? source_.max.value_or(*old.ce) : *old.ce;
    if (fault_ == mark_keeps_position) end = *old.cs;
    const Lsn processed = lsns_.greater(*old.cs, end);
    if (old.name != ilupdate)
      return write("feed-done", {.name = tfend, .cs = processed, .er = count_after(old)});

    const bool passed = old.ir_end && !lsns_.above(*old.ir_end, processed);
    if ((passed && fault_ != update_never_done) || fault_ == update_always_done) {
      return write("update-done", {.name = tfend, .cs = processed});
    }
    return write("update-partial",
                 {.name = ilend, .cs = processed, .ir_start = old.ir_start, .ir_end = old.ir_end});
  }

  Reply unexpected(Fields state) const {
    if (fault_ == unexpected_accepted) return write("unexpected", state);
    const std::string reason =
        fmt::format("{} is not allowed in {}", name_of(request_.operation), name_of(state.name));
    if (fault_ == error_drops_position) state = {};
    state.name = error;
    state.er = reason;
    Reply reply = write("unexpected", state);
    reply.error = "unexpected-operation";
    return reply;
  }

  Reply refuse(const char* rule, const char* refusal) const {
    return {.state = std::string(request_.state), .error = refusal, .rule = rule};
  }

  Reply write(const char* rule, Fields state) const {
    for (auto* lsn : {&state.cs, &state.ce, &state.ir_start, &state.ir_end}) {
      if (*lsn) *lsn = lsns_.stored(**lsn);
    }
    state.ts = source_.now;
    return {.state = codec_.format(state), .rule = rule};
  }

  const Request& request_;
  const Readings& source_;
  const Codec& codec_;
  std::optional<Fault> fault_;
  VariantArithmetic lsns_;
};

class VariantMachine final : public Subject {
 public:
  explicit VariantMachine(std::optional<Fault> fault)
      : fault_(fault), codec_(variant_codec(fault)) {}

  std::string name() const override { return variant_name(fault_); }

  void step(const Request& request, Reply& reply) override {
    reply = Step(request, *codec_, fault_).take();
  }

 private:
  std::optional<Fault> fault_;
  std::shared_ptr<Codec> codec_;
};

}  // namespace

std::shared_ptr<Subject> variant_machine(std::optional<Fault> fault) {
  return std::make_shared<VariantMachine>(fault);
}

}  // namespace lsncheck

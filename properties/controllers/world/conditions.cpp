#include "controllers/world/conditions.hpp"

#include "controllers/world/ledger.hpp"
#include "controllers/world/observations.hpp"
#include "controllers/world/source.hpp"
#include "core/calendar.hpp"

namespace lsncheck {
namespace {

void note_position(const Readings& readings, const Ledger& ledger, Observations& seen) {
  if (!ledger.done() || !readings.max) return;
  const Lsn done = *ledger.done();
  const Lsn max = *readings.max;
  seen.note(Condition::idle_source, max <= done);
  if (max <= done) return;
  seen.note(Condition::one_new_lsn, max == done + 1);
  seen.note(Condition::position_just_below_min, readings.min == done + 1);
  seen.note(Condition::retention_gap,
            readings.min > done + 1 && ledger.first_owed().value_or(lsn_max) < readings.min);
  const auto carries = [&](unsigned bits) { return (done & low_ones(bits)) == low_ones(bits); };
  seen.note(Condition::carry_8, carries(8));
  seen.note(Condition::carry_16, carries(16));
  seen.note(Condition::carry_48, carries(48));
  seen.note(Condition::carry_64, carries(64));
  // The top bit of each byte, which is the sign bit of that byte and of any part that it begins.
  for (unsigned byte = 0; byte < 10; ++byte) {
    seen.note(static_cast<Condition>(index_of(Condition::across_7) + byte),
              (done ^ max) >> (8 * byte + 7) == 1);
  }
}

Condition condition_of_gap(Time gap) {
  if (gap < ticks_per_second) return Condition::gap_of_milliseconds;
  if (gap < 2 * ticks_per_minute) return Condition::gap_of_seconds;
  if (gap < ticks_per_hour) return Condition::gap_of_minutes;
  if (gap < ticks_per_day) return Condition::gap_of_hours;
  return gap < 60 * ticks_per_day ? Condition::gap_of_days : Condition::gap_of_months;
}

}  // namespace

bool is_reachable(Condition condition, const Capabilities& capabilities, Set<Ingredient> unwanted) {
  const ConditionEntry& entry = entry_of(condition);
  if (entry.needs.meets(unwanted)) return false;
  switch (entry.scope) {
    case Scope::active_load: return capabilities.active_load;
    case Scope::cdc_start: return capabilities.cdc_start;
    case Scope::any_load: return capabilities.has_load();
    case Scope::reset: return capabilities.reset;
    default: return true;
  }
}

void note_call(Operation operation, const Reply& reply, const Source& source, const Ledger& ledger,
               Observations& seen) {
  const Readings& readings = source.readings();
  seen.note(Condition::null_max, !readings.max);
  seen.note(Condition::max_below_min, readings.max && readings.fresh());
  seen.note(Condition::capture_lag, source.uncaptured() > 0 && !reply.error);
  if (operation != Operation::get_processing_range) return;
  seen.note(Condition::busy_run, reply.range && !reply.error && readings.max < readings.log);
  const Date date = date_of(readings.now);
  seen.note(Condition::leap_day, date.month == 2 && date.day == 29);
  note_position(readings, ledger, seen);
}

void note_clock(Time before, Time after, Observations& seen) {
  seen.note(Condition::clock_steps_back, after < before);
  seen.note(Condition::month_end, after > before && date_of(after).month != date_of(before).month);
  seen.note(Condition::year_end, date_of(after).year > date_of(before).year);
}

void RunHistory::note_open(Time now, Observations& seen) {
  if (runs_ > 0 && now > last_open_) seen.note(condition_of_gap(now - last_open_));
  seen.note(Condition::repeated_hour, runs_ > 0 && local_clock_goes_back(last_open_, now));
  last_open_ = now;
  // Earlier runs that were never marked have crashed. This one is not yet known to.
  const Horizon horizon{
      .runs = ++runs_, .crash_streak = unmarked_++, .idle_streak = since_capture_++};
  seen.note(horizon);
  seen.note(Condition::many_runs, horizon.runs == hundreds);
  seen.note(Condition::crash_streak, horizon.crash_streak == hundreds);
  seen.note(Condition::idle_streak, horizon.idle_streak == hundreds);
}

}  // namespace lsncheck

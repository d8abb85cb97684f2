#include "controllers/world/conditions.hpp"

#include "controllers/world/ledger.hpp"
#include "controllers/world/observations.hpp"
#include "controllers/world/source.hpp"

namespace lsncheck {
namespace {

void note_open(const Readings& readings, const Ledger& ledger, Observations& seen) {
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
  seen.note(Condition::across_63, (~done & max & power_of_two(63)) != 0);
  seen.note(Condition::across_79, (~done & max & power_of_two(79)) != 0);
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

void note_call(Operation operation, const Source& source, const Ledger& ledger,
               Observations& seen) {
  const Readings& readings = source.readings();
  seen.note(Condition::null_max, !readings.max);
  seen.note(Condition::max_below_min, readings.max && readings.fresh());
  seen.note(Condition::capture_lag, source.uncaptured() > 0);
  if (operation != Operation::get_processing_range) return;
  const Date date = date_of(readings.now);
  seen.note(Condition::leap_day, date.month == 2 && date.day == 29);
  note_open(readings, ledger, seen);
}

void note_clock(Time before, Time after, Observations& seen) {
  seen.note(Condition::clock_steps_back, after < before);
  seen.note(Condition::month_end, after > before && date_of(after).month != date_of(before).month);
  seen.note(Condition::year_end, date_of(after).year > date_of(before).year);
}

}  // namespace lsncheck

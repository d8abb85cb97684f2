// Situations that a run of the gate must reach before its pass means anything.
#pragma once

#include <array>

#include "controllers/trace/ingredients.hpp"
#include "controllers/world/subject.hpp"

namespace lsncheck {

enum class Condition : std::uint8_t {
  active_load,
  commit_during_load,
  snapshot_load,
  snapshot_below_log,
  quiet_load,
  busy_load,
  reload,
  reset,
  reset_skips_changes,
  crash_in_load,
  crash_before_delivery,
  crash_in_delivery,
  crash_after_delivery,
  crash_before_store,
  null_max,
  max_below_min,
  capture_lag,
  capture_during_run,
  busy_run,
  idle_source,
  one_new_lsn,
  position_just_below_min,
  retention_gap,
  carry_8,
  carry_16,
  carry_48,
  carry_64,
  across_7,
  across_15,
  across_23,
  across_31,
  across_39,
  across_47,
  across_55,
  across_63,
  across_71,
  across_79,
  month_end,
  leap_day,
  year_end,
  clock_steps_back,
  repeated_hour,
  gap_of_milliseconds,
  gap_of_seconds,
  gap_of_minutes,
  gap_of_hours,
  gap_of_days,
  gap_of_months,
  many_runs,
  crash_streak,
  idle_streak,
};

/// Which subjects can reach a condition.
enum class Scope : std::uint8_t { any, active_load, cdc_start, any_load, reset };

struct ConditionEntry {
  std::string_view name;
  std::string_view meaning;
  Scope scope = Scope::any;
  Set<Ingredient> needs;
};

template <>
struct Registry<Condition> {
  using enum Ingredient;
  static constexpr auto entries = std::to_array<ConditionEntry>({
      {"active-load", "a load of a live source finishes", Scope::active_load},
      {"commit-during-load", "such a load finishes though a change committed meanwhile",
       Scope::active_load},
      {"snapshot-load", "a load from a snapshot finishes", Scope::cdc_start},
      {"snapshot-below-log", "it finishes though the log has moved on", Scope::cdc_start},
      {"quiet-load", "a load of a quiet source finishes", Scope::cdc_start},
      {"busy-load", "a load finishes while log is above max", Scope::any_load},
      {"reload", "a load finishes after ranges were marked", Scope::any_load},
      {"reset", "a reset is stored", Scope::reset, {reset}},
      {"reset-skips-changes", "a reset gives up a change that was owed", Scope::reset, {reset}},
      {"crash-in-load", "a load dies before its last mark", Scope::any_load, {crash}},
      {"crash-before-delivery", "a run dies with a range open and unread", Scope::any, {crash}},
      {"crash-in-delivery", "a run dies with some of its changes delivered", Scope::any, {crash}},
      {"crash-after-delivery", "a run dies between delivery and its mark", Scope::any, {crash}},
      {"crash-before-store", "an answer is given and never stored", Scope::any, {crash}},
      {"null-max", "the subject is called while max is NULL", Scope::any, {fresh_source}},
      {"max-below-min", "the subject is called while max is below min", Scope::any, {fresh_source}},
      {"capture-lag", "a call succeeds with commits not yet captured", Scope::any, {lag}},
      {"capture-during-run", "max moves while a run is open"},
      {"busy-run", "a range is yielded while log is above max"},
      {"idle-source", "a run opens with nothing new"},
      {"one-new-lsn", "a run opens with exactly one new LSN"},
      {"position-just-below-min",
       "a run opens with nothing to spare before min",
       Scope::any,
       {cleanup}},
      {"retention-gap", "a run opens after cleanup removed an owed change", Scope::any, {cleanup}},
      {"carry-8", "the next LSN carries out of the low byte", Scope::any, {large_lsn}},
      {"carry-16", "the next LSN carries out of the last part", Scope::any, {large_lsn}},
      {"carry-48", "the next LSN carries out of the middle part", Scope::any, {large_lsn}},
      {"carry-64", "the next LSN carries across 2^64", Scope::any, {large_lsn}},
      {"across-7", "position and max first differ at bit 7", Scope::any, {large_lsn}},
      {"across-15", "position and max first differ at bit 15", Scope::any, {large_lsn}},
      {"across-23", "position and max first differ at bit 23", Scope::any, {large_lsn}},
      {"across-31", "position and max first differ at bit 31", Scope::any, {large_lsn}},
      {"across-39", "position and max first differ at bit 39", Scope::any, {large_lsn}},
      {"across-47", "position and max first differ at bit 47", Scope::any, {large_lsn}},
      {"across-55", "position and max first differ at bit 55", Scope::any, {large_lsn}},
      {"across-63", "position and max first differ at bit 63", Scope::any, {large_lsn}},
      {"across-71", "position and max first differ at bit 71", Scope::any, {large_lsn}},
      {"across-79", "position and max first differ at bit 79", Scope::any, {large_lsn}},
      {"month-end", "the clock passes the end of a month", Scope::any, {clock}},
      {"leap-day", "the subject is called on 29 February", Scope::any, {clock}},
      {"year-end", "the clock passes the end of a year", Scope::any, {clock}},
      {"clock-steps-back", "the clock goes backwards", Scope::any, {clock}},
      {"repeated-hour", "local clocks go back between two runs", Scope::any, {clock}},
      {"gap-of-milliseconds", "a run opens milliseconds after the last", Scope::any, {clock}},
      {"gap-of-seconds", "a run opens seconds after the last", Scope::any, {clock}},
      {"gap-of-minutes", "a run opens minutes after the last", Scope::any, {clock}},
      {"gap-of-hours", "a run opens hours after the last", Scope::any, {clock}},
      {"gap-of-days", "a run opens days after the last", Scope::any, {clock}},
      {"gap-of-months", "a run opens months after the last", Scope::any, {clock}},
      {"many-runs", "a trace has hundreds of runs"},
      {"crash-streak", "hundreds of runs in a row do not finish", Scope::any, {crash}},
      {"idle-streak", "hundreds of runs in a row have no new change"},
  });
};

/// Whether a subject can meet a condition in a world that lacks `unwanted`.
bool is_reachable(Condition condition, const Capabilities& capabilities, Set<Ingredient> unwanted);

class Ledger;
class Observations;
class Source;

/// Notes what holds of the source and the ledger as the subject answers a call.
void note_call(Operation operation, const Reply& reply, const Source& source, const Ledger& ledger,
               Observations& seen);

/// Notes what the clock passed.
void note_clock(Time before, Time after, Observations& seen);

/// Follows the update runs of one trace, for the conditions that span several of them.
class RunHistory {
 public:
  /// As many runs as the conditions that say "hundreds" ask for. A count in one byte has wrapped.
  static constexpr std::uint32_t hundreds = 257;

  void note_open(Time now, Observations& seen);
  void note_mark() { unmarked_ = 0; }
  void note_capture() { since_capture_ = 0; }

 private:
  Time last_open_ = 0;
  std::uint32_t runs_ = 0;
  std::uint32_t unmarked_ = 0;
  std::uint32_t since_capture_ = 0;
};

}  // namespace lsncheck

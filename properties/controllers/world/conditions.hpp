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
  quiet_load,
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
  idle_source,
  one_new_lsn,
  position_just_below_min,
  retention_gap,
  carry_8,
  carry_16,
  carry_48,
  carry_64,
  across_63,
  across_79,
  month_end,
  leap_day,
  year_end,
  clock_steps_back,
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
      {"commit-during-load", "a change commits while a live source is copied", Scope::active_load},
      {"snapshot-load", "a load from a snapshot finishes", Scope::cdc_start},
      {"quiet-load", "a load of a quiet source finishes", Scope::cdc_start},
      {"reload", "a load begins after ranges were marked", Scope::any_load},
      {"reset", "a reset is stored", Scope::reset, {reset}},
      {"reset-skips-changes", "a reset gives up a change that was owed", Scope::reset, {reset}},
      {"crash-in-load", "a load dies before its last mark", Scope::any_load, {crash}},
      {"crash-before-delivery", "a run dies with a range open and unread", Scope::any, {crash}},
      {"crash-in-delivery", "a run dies with some of its changes delivered", Scope::any, {crash}},
      {"crash-after-delivery", "a run dies between delivery and its mark", Scope::any, {crash}},
      {"crash-before-store", "an answer is given and never stored", Scope::any, {crash}},
      {"null-max", "the subject is called while max is NULL", Scope::any, {fresh_source}},
      {"max-below-min", "the subject is called while max is below min", Scope::any, {fresh_source}},
      {"capture-lag", "the subject is called with commits not yet captured", Scope::any, {lag}},
      {"capture-during-run", "max moves while a run is open"},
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
      {"across-63", "position and max lie on either side of bit 63", Scope::any, {large_lsn}},
      {"across-79", "position and max lie on either side of 2^79", Scope::any, {large_lsn}},
      {"month-end", "the clock passes the end of a month", Scope::any, {clock}},
      {"leap-day", "the subject is called on 29 February", Scope::any, {clock}},
      {"year-end", "the clock passes the end of a year", Scope::any, {clock}},
      {"clock-steps-back", "the clock goes backwards", Scope::any, {clock}},
  });
};

/// Whether a subject can meet a condition in a world that lacks `unwanted`.
bool is_reachable(Condition condition, const Capabilities& capabilities, Set<Ingredient> unwanted);

class Ledger;
class Observations;
class Source;

/// Notes what holds of the source and the ledger as the subject is called.
void note_call(Operation operation, const Source& source, const Ledger& ledger, Observations& seen);

/// Notes what the clock passed.
void note_clock(Time before, Time after, Observations& seen);

}  // namespace lsncheck

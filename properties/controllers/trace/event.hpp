// What can happen in the simulated world, as plain data.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "core/lsn.hpp"
#include "core/registry.hpp"

namespace lsncheck {

enum class Operation : std::uint8_t {
  mark_initial_load_start,
  mark_initial_load_end,
  mark_cdc_start,
  reset_cdc_state,
  get_processing_range,
  mark_processed_range,
};

template <>
struct Registry<Operation> {
  static constexpr auto entries = std::to_array<RegistryEntry>({
      {"MarkInitialLoadStart", "before a live source is copied"},
      {"MarkInitialLoadEnd", "after a live source is copied"},
      {"MarkCdcStart", "after a snapshot or a quiet source is copied"},
      {"ResetCdcState", "give up what is pending and go on from max"},
      {"GetProcessingRange", "before changes are read"},
      {"MarkProcessedRange", "after changes are delivered"},
  });
};

enum class Action : std::uint8_t {
  commit,
  activity,
  heartbeat,
  capture,
  cleanup,
  clock,
  load_start,
  load_end,
  snapshot,
  quiet_copy,
  bare_copy,
  cdc_start,
  reset,
  open,
  deliver,
  fail,
  mark,
  crash,
};

template <>
struct Registry<Action> {
  static constexpr auto entries = std::to_array<RegistryEntry>({
      {"commit", "a change is committed"},
      {"activity", "the log moves, with no change"},
      {"heartbeat", "the idle capture job moves the log and max"},
      {"capture", "max moves to a later commit"},
      {"cleanup", "min moves up, and the changes below it are gone"},
      {"clock", "the clock moves"},
      {"load-start", "MarkInitialLoadStart, and the copy of a live source begins"},
      {"load-end", "the copy ends, and MarkInitialLoadEnd"},
      {"snapshot", "a snapshot of the source is copied to the target"},
      {"quiet-copy", "a source where nobody writes is copied to the target"},
      {"bare-copy", "the copy of a live source begins, with no mark before it"},
      {"cdc-start", "MarkCdcStart, after either of the first two copies"},
      {"reset", "ResetCdcState"},
      {"open", "GetProcessingRange"},
      {"deliver", "the range is read and its changes are delivered"},
      {"fail", "the data flow fails, and the run goes on to its mark"},
      {"mark", "MarkProcessedRange"},
      {"crash", "the running package dies"},
  });
};

/// How an event that writes to the log picks its LSN.
enum class Stride : std::uint8_t {
  by,    ///< `amount` above the log's end.
  ones,  ///< The next LSN whose low `amount` bits are all ones.
  at,    ///< Exactly `amount`.
};

struct Event {
  Action action = Action::commit;
  Stride stride = Stride::by;
  /// A call is answered but its string is not stored, or a delivery stops halfway.
  bool crashes = false;
  /// Belongs to the second of two update runs that overlap.
  bool second_run = false;
  /// Records for capture and cleanup, where 0 means all.
  std::int32_t count = 0;
  /// How far the clock moves, forwards or back.
  std::int64_t milliseconds = 0;
  Lsn amount = 1;

  bool operator==(const Event&) const = default;
};

constexpr bool writes_log(Action action) { return action <= Action::heartbeat; }
constexpr bool belongs_to_package(Action action) { return action >= Action::load_start; }
constexpr bool belongs_to_update_run(Action action) { return action >= Action::open; }

/// The operation that an action asks of the subject, if it asks one.
constexpr std::optional<Operation> operation_of(Action action) {
  switch (action) {
    case Action::load_start: return Operation::mark_initial_load_start;
    case Action::load_end: return Operation::mark_initial_load_end;
    case Action::cdc_start: return Operation::mark_cdc_start;
    case Action::reset: return Operation::reset_cdc_state;
    case Action::open: return Operation::get_processing_range;
    case Action::mark: return Operation::mark_processed_range;
    default: return std::nullopt;
  }
}

constexpr bool can_crash_within(Action action) {
  return action == Action::deliver || operation_of(action).has_value();
}

/// Where an event that writes to the log would put its record.
constexpr Lsn destination(const Event& event, Lsn log) {
  switch (event.stride) {
    case Stride::by: return log + event.amount;
    case Stride::ones: return (log + 1) | low_ones(static_cast<unsigned>(event.amount));
    default: return event.amount;
  }
}

}  // namespace lsncheck

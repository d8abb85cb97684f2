#include "controllers/world/closing.hpp"

#include <fmt/core.h>

namespace lsncheck {
namespace {

// An SSIS machine needs three: one to redo an open range, one to pass the load's end, and one more.
constexpr int clean_runs = 3;

}  // namespace

std::optional<Event> Closing::settle(const World& world) {
  if (const auto step = world.next_clean_step()) return step;
  if (world.source().uncaptured() > 0) return Event{Action::capture};
  return std::nullopt;
}

std::optional<Event> Closing::next(const World& world, Observations& seen) {
  if (const auto event = settle(world)) return event;
  switch (stage_) {
    case Stage::heartbeat:
      stage_ = world.waits_for_load() ? Stage::load : Stage::catch_up;
      stops_before_ = world.justified_stops();
      return Event{Action::heartbeat};
    case Stage::load:
      stage_ = Stage::loaded;
      return Event{world.capabilities().active_load ? Action::load_start : Action::snapshot};
    case Stage::loaded:
      if (!world.waits_for_load()) {
        stage_ = Stage::catch_up;
        return Event{Action::heartbeat};
      }
      stage_ = Stage::over;
      seen.test(Property::recovers, false, [] { return "a clean initial load was refused"; });
      return std::nullopt;
    case Stage::catch_up: return catch_up(world, seen);
    case Stage::fresh_change: return follow_fresh_change(world, seen);
    default: return std::nullopt;
  }
}

std::optional<Event> Closing::catch_up(const World& world, Observations& seen) {
  if (world.justified_stops() > stops_before_) {
    stage_ = Stage::over;  // With history gone, stopping loudly is the right answer.
    return std::nullopt;
  }
  if (runs_++ < clean_runs) return Event{Action::open};
  if (const auto owed = world.ledger().first_owed()) {
    stage_ = Stage::over;
    const auto describe = [&] {
      return fmt::format("the change at {} is still undelivered after {} clean runs",
                         lsn_text(*owed), clean_runs);
    };
    seen.test(Property::recovers, false, describe, Span{*owed, *owed});
    return std::nullopt;
  }
  stage_ = Stage::fresh_change;
  runs_ = 0;
  return Event{Action::commit};
}

std::optional<Event> Closing::follow_fresh_change(const World& world, Observations& seen) {
  if (runs_++ < clean_runs) return Event{Action::open};
  stage_ = Stage::over;
  const Lsn lsn = world.source().readings().log;
  const auto describe = [&] {
    return fmt::format("{} clean runs did not deliver the new change at {} without reprocessing",
                       clean_runs, lsn_text(lsn));
  };
  seen.test(Property::recovers, world.ledger().latest_arrived_unflagged(), describe,
            Span{lsn, lsn});
  return std::nullopt;
}

}  // namespace lsncheck

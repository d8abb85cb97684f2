#include "controllers/world/closing.hpp"

#include <fmt/core.h>

namespace lsncheck {
namespace {

// An SSIS machine needs three: one to redo an open range, one to pass the load's end, and one more.
constexpr int clean_runs = 3;

// On a busy source, max moves between any two runs and log is above max at every call.
constexpr std::array busy_run = {Action::commit, Action::capture, Action::activity, Action::open};

/// One kind of load. On the busy source, capture has passed the load's start before its last mark,
/// since a controller may rightly wait for that.
struct LoadKind {
  Operation operation;
  const char* name;
  std::array<Action, 5> busy;
  std::array<Action, 3> quiet;
};

constexpr auto load_kinds = std::to_array<LoadKind>({
    {Operation::mark_initial_load_start,
     "an active load",
     {Action::load_start, Action::commit, Action::capture, Action::activity, Action::load_end},
     {Action::heartbeat, Action::load_start, Action::load_end}},
    {Operation::mark_cdc_start,
     "a snapshot load",
     {Action::snapshot, Action::commit, Action::capture, Action::activity, Action::cdc_start},
     {Action::heartbeat, Action::snapshot, Action::cdc_start}},
});

}  // namespace

std::optional<Event> Closing::settle(const World& world) {
  if (const auto step = world.next_clean_step()) return step;
  if (world.source().uncaptured() > 0) return Event{Action::capture};
  return std::nullopt;
}

std::optional<Event> Closing::next(const World& world, Observations& seen) {
  while (!script_.empty()) {
    const Event event{script_.front()};
    script_ = script_.subspan(1);
    if (world.applies(event)) return event;
  }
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
      return finish(seen, "a clean initial load was refused");
    case Stage::catch_up: return catch_up(world, seen);
    case Stage::fresh_change: return follow_fresh_change(world, seen);
    case Stage::busy_runs: return follow_busy_runs(world, seen);
    case Stage::busy_load:
    case Stage::quiet_load: return follow_load(world, seen);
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
    return finish(seen,
                  fmt::format("the change at {} is still undelivered after {} clean runs",
                              lsn_text(*owed), clean_runs),
                  owed);
  }
  stage_ = Stage::fresh_change;
  runs_ = 0;
  return Event{Action::commit};
}

std::optional<Event> Closing::follow_fresh_change(const World& world, Observations& seen) {
  if (runs_++ < clean_runs) return Event{Action::open};
  const Lsn lsn = world.source().readings().log;
  if (!world.ledger().latest_arrived_unflagged()) {
    return finish(
        seen,
        fmt::format("{} clean runs did not deliver the new change at {} without reprocessing",
                    clean_runs, lsn_text(lsn)),
        lsn);
  }
  seen.count_conditions(false);
  busy_change_ = lsn + 1;
  runs_ = 1;
  return play(busy_run, Stage::busy_runs, world, seen);
}

std::optional<Event> Closing::follow_busy_runs(const World& world, Observations& seen) {
  if (world.ledger().first_owed() != busy_change_) return begin_busy_load(world, seen);
  if (runs_++ < clean_runs) return play(busy_run, Stage::busy_runs, world, seen);
  return finish(
      seen,
      fmt::format("{} clean runs did not deliver the change at {} while the source kept writing",
                  clean_runs, lsn_text(busy_change_)),
      busy_change_);
}

std::optional<Event> Closing::begin_busy_load(const World& world, Observations& seen) {
  for (; load_kind_ < load_kinds.size(); ++load_kind_) {
    const LoadKind& kind = load_kinds[load_kind_];
    if (world.capabilities().offers(kind.operation))
      return play(kind.busy, Stage::busy_load, world, seen);
  }
  return finish(seen, std::nullopt);
}

/// A controller may refuse a second load for reasons of its own. So a refusal on the busy source
/// counts only if the same load is then accepted on a quiet one.
std::optional<Event> Closing::follow_load(const World& world, Observations& seen) {
  const LoadKind& kind = load_kinds.at(load_kind_);
  const bool refused = world.waits_for_load();
  if (stage_ == Stage::busy_load && refused)
    return play(kind.quiet, Stage::quiet_load, world, seen);
  if (stage_ == Stage::quiet_load && !refused) {
    return finish(
        seen,
        fmt::format("{} was refused while the source kept writing, and accepted once it was quiet",
                    kind.name));
  }
  ++load_kind_;
  return begin_busy_load(world, seen);
}

std::optional<Event> Closing::play(std::span<const Action> actions, Stage stage, const World& world,
                                   Observations& seen) {
  script_ = actions;
  stage_ = stage;
  return next(world, seen);
}

std::optional<Event> Closing::finish(Observations& seen,
                                     const std::optional<std::string>& complaint,
                                     std::optional<Lsn> change) {
  stage_ = Stage::over;
  seen.count_conditions(true);
  seen.test(
      Property::recovers, !complaint, [&] { return *complaint; },
      change ? std::optional(Span{*change, *change}) : std::nullopt);
  return std::nullopt;
}

}  // namespace lsncheck

#include "controllers/world/world.hpp"

#include "controllers/world/invariants.hpp"
#include "support/errors.hpp"

namespace lsncheck {

World::World(const Readings& start, const Capabilities& capabilities, Set<Hazard> hazards)
    : capabilities_(capabilities), hazards_(hazards), source_(start) {
  assert_that(is_valid_start(start), "a world starts with capture caught up, or not begun");
}

bool World::applies(const Event& event) const {
  if (belongs_to_package(event.action)) return package_step_applies(event);
  const bool quiet = packages_[0].stage == Stage::copied_quiet;
  if (event.action == Action::commit && quiet && !hazards_.contains(Hazard::late_start)) {
    return false;
  }
  return source_.applies(event);
}

bool World::all_idle() const {
  return packages_[0].stage == Stage::idle && packages_[1].stage == Stage::idle;
}

bool World::package_step_applies(const Event& event) const {
  if (event.second_run && !hazards_.contains(Hazard::concurrent_runs)) return false;
  const Stage stage = package_of(event).stage;
  switch (event.action) {
    case Action::load_start: return capabilities_.active_load && all_idle();
    case Action::bare_copy:
      return capabilities_.active_load && all_idle() && hazards_.contains(Hazard::end_only_load);
    case Action::load_end: return stage == Stage::copying_live;
    case Action::snapshot:
    case Action::quiet_copy: return capabilities_.cdc_start && all_idle();
    case Action::cdc_start: return stage == Stage::copied_snapshot || stage == Stage::copied_quiet;
    case Action::reset: return capabilities_.reset && all_idle() && !load_unfinished_;
    case Action::open: return stage == Stage::idle && !waits_for_load();
    case Action::deliver: return stage == Stage::opened;
    case Action::fail: return stage == Stage::opened && hazards_.contains(Hazard::mark_on_failure);
    case Action::mark: return stage == Stage::read;
    default: return stage != Stage::idle;
  }
}

Request World::request(const Event& event) const {
  assert_that(operation_of(event.action).has_value(),
              "only an event with an operation has a request");
  const Package& package = package_of(event);
  Request request{*operation_of(event.action), package.unstored ? *package.unstored : stored_,
                  source_.readings()};
  if (package.stage == Stage::copied_snapshot) request.lsn = package.load_lsn;
  if (event.action == Action::mark) request.range = package.range;
  return request;
}

void World::answer(const Event& event, const Reply& reply, Observations& seen) {
  assert_that(operation_of(event.action) && applies(event),
              "an answer is to a call that can happen");
  Package& package = package_of(event);
  const Operation operation = *operation_of(event.action);
  const Readings& readings = source_.readings();
  note_call(operation, reply, source_, ledger_, seen);
  if (event.action == Action::open) runs_.note_open(readings.now, seen);

  if (event.action == Action::load_start) begin_load(Stage::copying_live);
  if (belongs_to_update_run(event.action)) {
    judge_answer(operation, reply, readings, ledger_, seen);
    if (reply.error) count_stop();
  }
  if (event.action == Action::open && reply.range && !reply.error) {
    judge_range(*reply.range, readings, ledger_, seen);
  }

  if (event.crashes) {
    seen.note(Condition::crash_before_store);
    return crash(package, seen);
  }
  if (event.action == Action::open && !reply.error &&
      hazards_.contains(Hazard::manual_persistence)) {
    package.unstored = reply.state;
  } else {
    stored_ = reply.state;
  }

  if (!reply.error) {
    switch (event.action) {
      case Action::load_start: return;
      case Action::open:
        package.stage = Stage::opened;
        package.range = reply.range;
        return;
      case Action::mark:
        runs_.note_mark();
        judge_mark(ledger_.mark(package.range), seen);
        break;
      case Action::reset: store_reset(seen); break;
      default: finish_load(package, seen);
    }
  }
  package = {};
}

Effect World::apply(const Event& event, Observations& seen) {
  assert_that(!operation_of(event.action) && applies(event),
              "an event can happen, and needs no answer");
  switch (event.action) {
    case Action::snapshot: begin_load(Stage::copied_snapshot); break;
    case Action::quiet_copy: begin_load(Stage::copied_quiet); break;
    case Action::bare_copy: begin_load(Stage::copying_live); break;
    case Action::deliver: return deliver(event, seen);
    case Action::fail: package_of(event).stage = Stage::read; break;
    case Action::crash: crash(package_of(event), seen); break;
    default: apply_to_source(event, seen);
  }
  return {};
}

void World::apply_to_source(const Event& event, Observations& seen) {
  const Time before = source_.readings().now;
  const Stage stage = packages_[0].stage;
  source_.apply(event);
  switch (event.action) {
    case Action::commit:
      ledger_.commit(source_.readings().log, stage == Stage::copying_live);
      packages_[0].saw_commit = true;
      break;
    case Action::capture:
      runs_.note_capture();
      seen.note(Condition::capture_during_run, stage == Stage::opened || stage == Stage::read);
      break;
    case Action::cleanup: ledger_.cleanup(); break;
    case Action::clock: note_clock(before, source_.readings().now, seen); break;
    default: break;
  }
}

void World::begin_load(Stage stage) {
  const bool reloads = ledger_.marked_end().has_value();
  ledger_.begin_load();
  load_unfinished_ = true;
  // A quiet load has no use for the LSN, and without it more worlds are equal.
  packages_[0] = {stage, stage == Stage::copied_quiet ? 0 : source_.readings().log};
  packages_[0].reloads = reloads;
}

void World::finish_load(const Package& package, Observations& seen) {
  const bool quiet = package.stage == Stage::copied_quiet;
  const bool live = package.stage == Stage::copying_live;
  const bool snapshot = package.stage == Stage::copied_snapshot;
  const Readings& readings = source_.readings();
  seen.note(Condition::active_load, live);
  seen.note(Condition::commit_during_load, live && package.saw_commit);
  seen.note(Condition::snapshot_load, snapshot);
  seen.note(Condition::snapshot_below_log, snapshot && package.load_lsn < readings.log);
  seen.note(Condition::quiet_load, quiet);
  seen.note(Condition::busy_load, readings.max && readings.max < readings.log);
  seen.note(Condition::reload, package.reloads);
  ledger_.finish_load(quiet ? readings.log : package.load_lsn);
  load_unfinished_ = false;
  started_ = true;
}

void World::store_reset(Observations& seen) {
  const std::optional<Lsn> owed = ledger_.first_owed();
  ledger_.reset(source_.readings());
  seen.note(Condition::reset);
  seen.note(Condition::reset_skips_changes, owed && owed <= ledger_.done());
  started_ = true;
}

Effect World::deliver(const Event& event, Observations& seen) {
  Package& package = package_of(event);
  Effect effect{package.range};
  if (const auto& range = effect.read) {
    effect.read_failed = !source_.can_read(*range);
    judge_read(*range, !effect.read_failed, source_.readings(), ledger_, seen);
    if (effect.read_failed) {
      count_stop();
    } else {
      const Delivery delivery = ledger_.deliver(*range, event.crashes);
      if (capabilities_.flags_reprocessing) judge_delivery(*range, delivery, seen);
      effect.delivered = delivery.changes;
      seen.note(Condition::crash_in_delivery, event.crashes && delivery.changes > 0);
    }
  }
  package.stage = Stage::read;
  if (event.crashes || effect.read_failed) package = {};
  return effect;
}

void World::crash(Package& package, Observations& seen) {
  seen.note(Condition::crash_in_load, load_unfinished_);
  seen.note(Condition::crash_before_delivery, package.range && package.stage == Stage::opened);
  seen.note(Condition::crash_after_delivery, package.range && package.stage == Stage::read);
  package = {};
}

void World::count_stop() {
  if (ledger_.history_gone(source_.readings().min)) ++justified_stops_;
}

std::optional<Event> World::next_clean_step() const {
  for (const bool second : {false, true}) {
    const auto step = [&](Action action) { return Event{.action = action, .second_run = second}; };
    switch (packages_[second ? 1 : 0].stage) {
      case Stage::idle: break;
      case Stage::copying_live: return step(Action::load_end);
      case Stage::opened: return step(Action::deliver);
      case Stage::read: return step(Action::mark);
      default: return step(Action::cdc_start);
    }
  }
  return std::nullopt;
}

void World::add_to(Key& key) const {
  source_.add_to(key);
  ledger_.add_to(key, source_.readings().min);
  key.add_text(stored_);
  key.add(load_unfinished_, waits_for_load());
  for (const Package& package : packages_) {
    key.add(package.stage);
    if (package.stage == Stage::idle) continue;
    key.add(package.load_lsn, package.range, package.unstored.has_value());
    if (package.unstored) key.add_text(*package.unstored);
  }
}

}  // namespace lsncheck

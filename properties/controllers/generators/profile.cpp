#include "controllers/generators/profile.hpp"

#include "core/calendar.hpp"

namespace lsncheck {
namespace {

/// Follows the packages as they would go if no step were refused.
class PackageOrder {
 public:
  PackageOrder(const Profile& profile, const Schedule& schedule)
      : profile_(profile), waits_(schedule.capabilities.has_load()) {}

  void put_in_turn(Event& event) {
    // A load has the first place, and runs alone.
    if (loading_ && next_[0]) event.second_run = false;
    std::optional<Action>& next = next_[event.second_run ? 1 : 0];
    if (event.action != Action::crash) {
      event.action = next ? continued(*next, event.action) : begun(event.action);
    }
    event.second_run = event.second_run && belongs_to_update_run(event.action);
    event.crashes = event.crashes && can_crash_within(event.action);
    next = event.crashes ? std::nullopt : step_after(event.action);

    if (event.action < Action::reset) waits_ = loading_ = true;
    const bool finishes = event.action == Action::load_end || event.action == Action::cdc_start ||
                          event.action == Action::reset;
    if (finishes && !event.crashes) waits_ = loading_ = false;
  }

 private:
  static Action continued(Action next, Action drawn) {
    return next == Action::deliver && drawn == Action::fail ? drawn : next;
  }

  Action begun(Action drawn) const {
    if (drawn == Action::reset) return loading_ ? profile_.first_load : drawn;
    if (!belongs_to_update_run(drawn)) return drawn;
    return waits_ ? profile_.first_load : Action::open;
  }

  static std::optional<Action> step_after(Action action) {
    switch (action) {
      case Action::load_start:
      case Action::bare_copy: return Action::load_end;
      case Action::snapshot:
      case Action::quiet_copy: return Action::cdc_start;
      case Action::open: return Action::deliver;
      case Action::deliver:
      case Action::fail: return Action::mark;
      default: return std::nullopt;
    }
  }

  const Profile& profile_;
  std::array<std::optional<Action>, 2> next_;
  bool waits_;
  bool loading_ = false;
};

}  // namespace

std::array<std::size_t, count_of<Action>> weights_of(const EventMix& mix,
                                                     const Schedule& schedule) {
  const auto& [capabilities, hazards] = schedule;
  std::array<std::size_t, count_of<Action>> weights{};
  std::uint64_t choices = mix.weight_choices;
  const auto weigh = [&](Action action, bool offered, std::initializer_list<std::size_t> options) {
    if (offered) weights[index_of(action)] = *(options.begin() + choices % options.size());
    choices /= options.size();
  };
  // This is also the pace of a package's later steps. At 2, much happens within one load or run.
  weigh(Action::open, true, {24, 24, 12, 48, 6, 24, 2});
  weigh(Action::commit, true, {8, 4, 16, 16, 0});
  weigh(Action::capture, true, {8, 2, 16, 16, 0});
  weigh(Action::heartbeat, true, {0, 2, 8});
  weigh(Action::activity, true, {0, 0, 2, 8});
  weigh(Action::cleanup, true, {0, 0, 1, 4});
  weigh(Action::clock, true, {0, 1, 2});
  weigh(Action::crash, true, {0, 0, 1, 4});
  weigh(Action::load_start, capabilities.active_load, {0, 0, 1, 6});
  weigh(Action::snapshot, capabilities.cdc_start, {0, 0, 0, 1, 4});
  weigh(Action::quiet_copy, capabilities.cdc_start, {0, 0, 0, 1, 4});
  weigh(Action::reset, capabilities.reset, {0, 0, 0, 1, 6});
  weigh(Action::bare_copy, hazards.contains(Hazard::end_only_load), {0, 0, 1, 6});
  weigh(Action::fail, hazards.contains(Hazard::mark_on_failure), {0, 2, 8});
  return weights;
}

std::vector<std::vector<Event>> rounds_of(Streak streak) {
  const Event commit{Action::commit};
  const Event capture{Action::capture};
  const Event open{Action::open};
  const Event deliver{Action::deliver};
  const Event mark{Action::mark};
  const Event crash{Action::crash};
  const Event wait{.action = Action::clock, .milliseconds = 300'000};
  switch (streak) {
    case Streak::busy_runs:
      return {{commit, capture, open, deliver, mark},
              {commit, capture, wait, open, deliver, mark},
              {capture, commit, open, deliver, mark},
              {commit, open, capture, deliver, mark}};
    case Streak::crashed_runs:
      return {{open, crash},
              {wait, open, deliver, crash},
              {commit, capture, open, {.action = Action::deliver, .crashes = true}},
              {open, deliver, {.action = Action::mark, .crashes = true}}};
    default:
      return {{open, deliver, mark},
              {wait, open, deliver, mark},
              {{Action::heartbeat}, open, deliver, mark},
              {{Action::activity}, open, deliver, mark},
              {commit, open, deliver, mark}};
  }
}

std::vector<Event> streak_events(const std::vector<Event>& round, std::uint64_t rounds,
                                 const Schedule& schedule) {
  // While runs wait for a load, `trace_of` turns two of their steps into the load's. With no load,
  // nothing can be judged until a range has been marked.
  std::vector<Event> events = schedule.capabilities.has_load()
                                  ? std::vector<Event>(2, {Action::open})
                                  : rounds_of(Streak::busy_runs).front();
  events.insert(events.end(), {{Action::commit}, {Action::capture}});
  for (; rounds > 0; --rounds) events.insert(events.end(), round.begin(), round.end());
  return events;
}

Opening runs_across(Time change, Time period, Time lead, const Schedule& schedule) {
  const Event wait{.action = Action::clock, .milliseconds = period / ticks_per_millisecond};
  const std::vector<Event> round = {{Action::open}, {Action::deliver}, {Action::mark},
                                    wait,           {Action::commit},  {Action::capture}};
  const auto rounds = static_cast<std::uint64_t>(lead / period + 3);
  return {streak_events(round, rounds, schedule), change - lead};
}

Trace trace_of(Profile profile, const Schedule& schedule, Opening opening,
               const std::vector<Event>& drawn) {
  std::vector<Event>& events = opening.events;
  events.insert(events.end(), drawn.begin(), drawn.end());
  profile.start.now = opening.now.value_or(profile.start.now);
  PackageOrder order(profile, schedule);
  Time now = profile.start.now;
  for (Event& event : events) {
    if (belongs_to_package(event.action)) order.put_in_turn(event);
    if (event.action != Action::clock) continue;
    const Time wanted = now + event.milliseconds * ticks_per_millisecond;
    event.milliseconds = (clamp_to_server_years(wanted) - now) / ticks_per_millisecond;
    now += event.milliseconds * ticks_per_millisecond;
  }
  return {profile.start, schedule.hazards, std::move(events)};
}

}  // namespace lsncheck

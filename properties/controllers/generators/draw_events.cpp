#include <algorithm>

#include "controllers/generators/draw.hpp"
#include "controllers/trace/ingredients.hpp"

namespace lsncheck {
namespace {

// Realistic LSNs find no faults in arithmetic, so most logs start just below a carry.
Lsn draw_first_log(Choices& choices) {
  const unsigned bits = choices.one_of(
      {4U, 8U, 8U, 16U, 16U, 32U, 48U, 48U, 63U, 64U, 64U, 79U, 79U, 4 * (1 + choices.below(19))});
  const Lsn high =
      choices.one_in(3) ? choices.number(80) : choices.one_of<Lsn>({0, Lsn{0x2A} << 48});
  const Lsn boundary = (bits == 79 ? 0 : high & ~power_of_two(bits)) | low_ones(bits);
  return std::clamp(boundary - choices.below(6), small_log, log_ceiling);
}

Readings draw_start(Choices& choices) {
  Readings start;
  start.log = draw_first_log(choices);
  const auto before = [&](Lsn lsn, Lsn least) {
    return lsn - std::min(lsn - least, choices.one_of<Lsn>({0, 0, 1, 2, 0x1234}));
  };
  if (choices.one_in(3)) {
    start.min = before(start.log + 1, least_min);
    start.max =
        choices.one_in(2) ? std::nullopt : std::optional(before(start.min - 1, least_min - 1));
  } else {
    start.min = before(start.log, least_min);
    start.max = start.log;
  }
  start.now = draw_time(choices);
  return start;
}

void draw_stride(Choices& choices, const Profile& profile, Event& event) {
  if (choices.below(8) >= 8 - profile.landing_odds) {
    event.stride = Stride::ones;
    event.amount = choices.one_of({8U, 8U, 8U, 16U, 16U, 16U, 48U, 48U, 48U, 63U, 64U, 79U});
  } else if (choices.one_in(2)) {
    event.amount = 1 + choices.number(profile.stride_bits);
  }
}

/// Follows the packages as they would go if no step were refused.
class Script {
 public:
  explicit Script(const Profile& profile)
      : profile_(profile), waits_(profile.capabilities.has_load()) {}

  void spell_out(Event& event) {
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

Profile draw_profile(Choices& choices, const Capabilities& capabilities, Set<Hazard> hazards) {
  Profile profile{draw_start(choices), hazards, capabilities};
  std::array<unsigned, count_of<Action>> weights{};
  const auto weigh = [&](Action action, bool offered, std::initializer_list<unsigned> options) {
    const unsigned weight = choices.one_of(options);
    weights[index_of(action)] = offered ? weight : 0;
  };
  weigh(Action::open, true, {24, 24, 12, 48, 6});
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
  for (unsigned sum = 0, i = 0; i < weights.size(); ++i) {
    profile.weight_sums[i] = static_cast<std::uint16_t>(sum += weights[i]);
  }

  profile.crash_odds = choices.one_of({0U, 0U, 1U, 5U});
  profile.landing_odds = choices.one_of({0U, 0U, 1U, 4U});
  profile.stride_bits = choices.one_of({0U, 1U, 2U, 8U, 20U});
  const Action live = choices.one_in(2) && hazards.contains(Hazard::end_only_load)
                          ? Action::bare_copy
                          : Action::load_start;
  const Action copy = choices.one_of({Action::snapshot, Action::quiet_copy});
  const bool copies = choices.one_in(2) ? capabilities.cdc_start : !capabilities.active_load;
  profile.first_load = copies ? copy : live;
  const unsigned scale = choices.below(20);
  profile.length = 2 + choices.below(scale < 5 ? 8 : scale < 14 ? 30 : scale < 19 ? 100 : 500);
  return profile;
}

Event draw_event(Choices& choices, const Profile& profile) {
  const auto& sums = profile.weight_sums;
  const auto pick = static_cast<unsigned>(choices.number(16)) % sums.back();
  Event event{static_cast<Action>(std::ranges::upper_bound(sums, pick) - sums.begin())};
  if (writes_log(event.action)) {
    draw_stride(choices, profile, event);
  } else if (event.action == Action::clock) {
    event.count = choices.one_of({1, 1, 60, 86'400, 30 * 86'400, 365 * 86'400, -1, -3'600});
  } else if (!belongs_to_package(event.action)) {
    event.count = choices.one_of({0, 0, 1, 1, 2});
  } else {
    event.crashes = choices.below(32) >= 32 - profile.crash_odds;
    event.second_run = profile.hazards.contains(Hazard::concurrent_runs) && choices.one_in(2);
  }
  return event;
}

Trace trace_of(const Profile& profile, std::vector<Event> events) {
  Script script(profile);
  for (Event& event : events) {
    if (belongs_to_package(event.action)) script.spell_out(event);
  }
  return {profile.start, profile.hazards, std::move(events)};
}

}  // namespace lsncheck

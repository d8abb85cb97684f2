// Starts and events for the world.
#pragma once

#include "controllers/generators/profile.hpp"
#include "controllers/generators/rules_values.hpp"
#include "controllers/trace/ingredients.hpp"

namespace lsncheck::rules {

template <typename G>
struct Starts {
  /// A log ends just below 2^N, where the next LSNs carry or change a sign. These are the N.
  Of<G, Number> boundaries = G::weighted(
      Weight{9, G::element(std::vector<Number>{4, 8, 8, 16, 16, 32, 48, 48, 64, 64})},
      Weight{10,
             G::element(std::vector<Number>{7, 15, 15, 23, 31, 39, 47, 47, 55, 63, 71, 79, 79})},
      Weight{1, G::below(80)});

  Of<G, Lsn> logs = G::apply(
      [](Number bits, Lsn high, Number short_by) {
        const auto bit = static_cast<unsigned>(bits);
        const Lsn boundary = (bit == 79 ? 0 : high & ~power_of_two(bit)) | low_ones(bit);
        return std::clamp(boundary - std::min<Lsn>(short_by, boundary), small_log, log_ceiling);
      },
      boundaries, sometimes<G>(1, 3, G::element({Lsn{0}, Lsn{0x2A} << 48}), shared<Lsns<G>>().any),
      G::below(6));

  Of<G, Number> distances = G::element(std::vector<Number>{0, 0, 1, 2, 0x1234});

  Of<G, Readings> caught_up = G::apply(
      [](Lsn log, Time now, Number to_min) {
        return Readings{log, log, lowered(log, to_min, least_min), now};
      },
      logs, shared<Times<G>>().on_a_server, distances);

  /// CDC was just enabled: max is NULL, or below min.
  Of<G, Readings> fresh = G::apply(
      [](Readings start, Number has_max, Number to_max) {
        start.min += 1;
        start.max = has_max == 1 ? std::optional(lowered(start.min - 1, to_max, least_min - 1))
                                 : std::nullopt;
        return start;
      },
      caught_up, G::below(2), distances);

  Of<G, Readings> any = sometimes<G>(1, 3, caught_up, fresh);

  Of<G, EventMix> mixes = G::apply(
      make<EventMix>, G::below(Number{1} << 38), G::element(std::vector<Number>{0, 0, 1, 5}),
      G::element(std::vector<Number>{0, 0, 1, 4}), G::element(std::vector<Number>{0, 1, 2, 8, 20}),
      G::element(std::vector<Number>{0, 0, 1}));

  /// Two events more than this.
  Of<G, Number> lengths = G::weighted(Weight{25, G::below(8)}, Weight{50, G::below(30)},
                                      Weight{24, G::below(100)}, Weight{1, G::below(500)});

  Of<G, Profile> profiles(const Schedule& schedule, Of<G, Readings> starts) const {
    std::vector<Action> loads;
    if (schedule.capabilities.active_load) {
      loads = {Action::load_start, schedule.hazards.contains(Hazard::end_only_load)
                                       ? Action::bare_copy
                                       : Action::load_start};
    }
    if (schedule.capabilities.cdc_start || loads.empty())
      loads.insert(loads.end(), {Action::snapshot, Action::quiet_copy});
    return G::apply([](Readings start, EventMix mix, Action load,
                       Number length) { return Profile{start, mix, load, length + 2}; },
                    std::move(starts), mixes, G::element(std::move(loads)), lengths);
  }

 private:
  static Lsn lowered(Lsn lsn, Lsn distance, Lsn least) {
    return lsn - std::min(lsn - least, distance);
  }
};

template <typename G>
class Events {
 public:
  /// A package's event is always one that begins a package: see `trace_of`.
  Of<G, Event> in(const EventMix& mix, const Schedule& schedule) const {
    const auto weights = weights_of(mix, schedule);
    const auto weigh = [&](Action action) {
      const std::size_t weight = weights[index_of(action)];
      return Weight{weight, weight == 0 ? plain_[0] : of(action, mix, schedule)};
    };
    using enum Action;
    return G::weighted(weigh(open), weigh(commit), weigh(capture), weigh(heartbeat),
                       weigh(activity), weigh(cleanup), weigh(clock), weigh(crash),
                       weigh(load_start), weigh(snapshot), weigh(quiet_copy), weigh(reset),
                       weigh(bare_copy), weigh(fail));
  }

  /// From `least` to `most` rounds of one kind, after a load.
  static Of<G, Opening> streaks(Streak streak, Number least, Number most,
                                const Schedule& schedule) {
    return G::apply(
        [=](const std::vector<Event>& round, Number more) {
          return Opening{streak_events(round, least + more, schedule)};
        },
        G::element(rounds_of(streak)), G::below(most - least + 1));
  }

  /// A job on a timer while local clocks change. Its runs fall on the hour's fractions, or off
  /// them.
  static Of<G, Opening> timed_runs(const Schedule& schedule) {
    const auto opening_of = [=](Time change, Time seconds, Number quarters) {
      const Time period = seconds * ticks_per_second;
      return runs_across(change, period, period * static_cast<Time>(quarters) / 4, schedule);
    };
    return G::apply(opening_of, shared<Times<G>>().clock_changes,
                    G::element(std::vector<Time>{900, 1, 10, 60, 300, 1800, 3600}),
                    G::element(std::vector<Number>{4, 8, 2, 5}));
  }

 private:
  Of<G, Event> of(Action action, const EventMix& mix, const Schedule& schedule) const {
    if (writes_log(action)) return records(action, mix);
    if (action == Action::clock) return mix.clock_scale == 0 ? clock_steps_ : minute_steps_;
    if (action == Action::capture) return captures_;
    if (action == Action::cleanup) return cleanups_;
    if (!schedule.hazards.contains(Hazard::concurrent_runs)) {
      return sometimes<G>(mix.crash_odds, 32, plain_[index_of(action)],
                          G::just(Event{.action = action, .crashes = true}));
    }
    const auto in_either_run = [action](bool crashes) {
      return G::element({Event{.action = action, .crashes = crashes},
                         Event{.action = action, .crashes = crashes, .second_run = true}});
    };
    return sometimes<G>(mix.crash_odds, 32, in_either_run(false), in_either_run(true));
  }

  Of<G, Event> records(Action action, const EventMix& mix) const {
    Of<G, Event> usual = plain_[index_of(action)];
    if (mix.stride_bits > 0) {
      const auto moving = [action](Number more) {
        return Event{.action = action, .amount = Lsn{more} + 1};
      };
      usual = sometimes<G>(1, 2, usual, G::apply(moving, G::below(Number{1} << mix.stride_bits)));
    }
    return sometimes<G>(mix.landing_odds, 8, usual, landings_[index_of(action)]);
  }

  static Of<G, Event> landings(Action action) {
    std::vector<Event> events;
    for (const unsigned bits :
         {8U, 8U, 8U, 15U, 16U, 16U, 16U, 47U, 48U, 48U, 48U, 63U, 64U, 79U}) {
      events.push_back({.action = action, .stride = Stride::ones, .amount = bits});
    }
    return G::element(std::move(events));
  }

  static Of<G, Event> by_records(Action action) {
    std::vector<Event> events;
    for (const int count : {0, 0, 1, 1, 2}) events.push_back({.action = action, .count = count});
    return G::element(std::move(events));
  }

  /// From one to `most` of a unit, which is in milliseconds and may be negative.
  static Of<G, Event> steps(std::int64_t unit, Number most) {
    const auto step = [unit](Number more) {
      return Event{.action = Action::clock,
                   .milliseconds = unit * (static_cast<std::int64_t>(more) + 1)};
    };
    return G::apply(step, sometimes<G>(2, 3, G::just(Number{0}), G::below(most)));
  }

  static constexpr std::int64_t second = 1000;
  static constexpr std::int64_t minute = 60 * second;
  static constexpr std::int64_t hour = 60 * minute;
  static constexpr std::int64_t day = 24 * hour;

  std::vector<Of<G, Event>> plain_ = [] {
    std::vector<Of<G, Event>> each;
    for (const Action action : all_of<Action>()) each.push_back(G::just(Event{action}));
    return each;
  }();
  std::array<Of<G, Event>, 3> landings_ = {landings(Action::commit), landings(Action::activity),
                                           landings(Action::heartbeat)};
  Of<G, Event> captures_ = by_records(Action::capture);
  Of<G, Event> cleanups_ = by_records(Action::cleanup);
  Of<G, Event> minute_steps_ = steps(minute, 59);
  Of<G, Event> clock_steps_ = G::weighted(
      Weight{3, steps(second, 59)}, Weight{2, steps(1, 999)}, Weight{1, minute_steps_},
      Weight{2, steps(hour, 23)}, Weight{2, steps(day, 29)}, Weight{2, steps(30 * day, 13)},
      Weight{1, steps(-1, 999)}, Weight{1, steps(-second, 600)}, Weight{1, steps(-hour, 2)});
};

}  // namespace lsncheck::rules

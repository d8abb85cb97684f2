// From events that were drawn one by one to a trace.
#pragma once

#include <cstdint>
#include <vector>

#include "controllers/trace/trace.hpp"
#include "controllers/world/subject.hpp"

namespace lsncheck {

/// How often things happen in one case. With one fixed mix, restarts would keep every trace from
/// reaching the later states.
struct EventMix {
  std::uint64_t weight_choices = 0;  ///< Picks each action's weight: see `weights_of`.
  std::uint64_t crash_odds = 0;      ///< In 32, that a step crashes within itself.
  std::uint64_t landing_odds = 0;    ///< In 8, that a record lands on an LSN that ends in ones.
  std::uint64_t stride_bits = 0;     ///< The size of the other moves of the log.
  std::uint64_t clock_scale = 0;     ///< 0 for steps of every size, and 1 for minutes alone.
};

/// The event weights and starting LSNs of one case.
struct Profile {
  Readings start;
  EventMix mix;
  Action first_load = Action::load_start;
  std::uint64_t length = 0;
};

/// The packages and hazards that a trace may hold.
struct Schedule {
  Capabilities capabilities;
  Set<Hazard> hazards;
};

/// By action. Those that cannot be scheduled have none.
std::array<std::size_t, count_of<Action>> weights_of(const EventMix& mix, const Schedule& schedule);

/// Events that come before those that are drawn one by one.
struct Opening {
  std::vector<Event> events;
  std::optional<Time> now;  ///< In place of the profile's own time.
};

/// What a long trace repeats.
enum class Streak : std::uint8_t { busy_runs, crashed_runs, idle_runs };

/// Each way in which one round of that kind of streak can go.
std::vector<std::vector<Event>> rounds_of(Streak streak);

/// A load or a clean run, a change, and then that many rounds.
std::vector<Event> streak_events(const std::vector<Event>& round, std::uint64_t rounds,
                                 const Schedule& schedule);

/// Runs at a fixed period with a new change for each, the first of them `lead` before `change`.
Opening runs_across(Time change, Time period, Time lead, const Schedule& schedule);

/// Puts drawn events in a trace. One that would begin a package while another runs becomes that
/// package's next step, so that few are out of turn. The clock is kept within a server's years.
Trace trace_of(Profile profile, const Schedule& schedule, Opening opening,
               const std::vector<Event>& drawn);

}  // namespace lsncheck

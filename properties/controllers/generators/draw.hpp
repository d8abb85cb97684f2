// Builds cases out of choices. Everything drawn is valid as built: nothing is filtered.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "controllers/generators/choices.hpp"
#include "controllers/subjects/codec.hpp"
#include "controllers/trace/trace.hpp"
#include "controllers/world/subject.hpp"

namespace lsncheck {

// Traces for the world.

/// The temper of one case. With one fixed mix of events, restarts would drown the deep states.
struct Profile {
  Readings start;
  Set<Hazard> hazards;
  Capabilities capabilities;
  std::array<std::uint16_t, count_of<Action>> weight_sums{};  ///< Running sums, by action.
  unsigned crash_odds = 0;    ///< In 32, that a step crashes within itself.
  unsigned landing_odds = 0;  ///< In 8, that a record lands on an LSN that ends in ones.
  unsigned stride_bits = 0;   ///< The size of the other moves of the log.
  Action first_load = Action::load_start;
  std::size_t length = 0;
};

inline constexpr std::size_t profile_bytes = 64;
inline constexpr std::size_t event_bytes = 8;

Profile draw_profile(Choices& choices, const Capabilities& capabilities, Set<Hazard> hazards);

/// A package's event is always one that begins a package: see `trace_of`.
Event draw_event(Choices& choices, const Profile& profile);

/// Puts drawn events in a trace. One that would begin a package while another runs becomes that
/// package's next step, so that few are out of turn.
Trace trace_of(const Profile& profile, std::vector<Event> events);

// Strings for the codecs.

/// An LSN that is often on a boundary, and often within two of `near`.
Lsn draw_lsn(Choices& choices, Lsn near);
/// A time that is often at the end of a day, of February or of a year.
Time draw_time(Choices& choices);

/// Any state. With `extras`, also components beyond those that the machine writes, and any ER text.
Fields draw_fields(Choices& choices, Lsn near, bool extras);

/// A state, spelled canonically or as a person might, and perhaps then damaged.
Text draw_text(Choices& choices, std::optional<Lsn> near = std::nullopt);

/// One to three edits, of bytes or of whole tokens.
std::string damage(Choices& choices, std::string text);

// Calls outside the package discipline.

enum class Strings : std::uint8_t {
  stored,  ///< As SSIS leaves them, with readings that a real source could give.
  any,     ///< Typed by hand or unreadable too, with any readings.
};

/// One call's operation and readings, with no state.
Call draw_call(Choices& choices, Lsn near, Strings strings);

/// Any operations in any order. Each starts from the string that the model left after the last.
/// `samples`, where there are any, are also used as first strings, as they are and damaged.
std::vector<Call> draw_calls(Choices& choices, Strings strings,
                             std::span<const std::string> samples = {});

}  // namespace lsncheck

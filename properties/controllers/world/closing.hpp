// The clean phase that ends every trace, and the invariant `recovers`.
#pragma once

#include <optional>
#include <span>

#include "controllers/world/world.hpp"

namespace lsncheck {

/// Gives the phase's events one at a time. The caller applies each to the world before it asks for
/// the next; when none is left, `recovers` has been judged or waived.
class Closing {
 public:
  /// The events that come first: running packages finish, and capture catches up. What follows
  /// depends only on the world that they leave.
  static std::optional<Event> settle(const World& world);

  std::optional<Event> next(const World& world, Observations& seen);

 private:
  enum class Stage : std::uint8_t {
    heartbeat,
    load,
    loaded,
    catch_up,
    fresh_change,
    busy_runs,
    busy_load,
    quiet_load,
    over
  };

  std::optional<Event> catch_up(const World& world, Observations& seen);
  std::optional<Event> follow_fresh_change(const World& world, Observations& seen);
  std::optional<Event> follow_busy_runs(const World& world, Observations& seen);
  std::optional<Event> begin_busy_load(const World& world, Observations& seen);
  std::optional<Event> follow_load(const World& world, Observations& seen);

  /// Goes on to `stage`, once those of these actions that apply have happened.
  std::optional<Event> play(std::span<const Action> actions, Stage stage, const World& world,
                            Observations& seen);
  /// Ends the phase. `recovers` holds unless there is a complaint.
  std::optional<Event> finish(Observations& seen, const std::optional<std::string>& complaint,
                              std::optional<Lsn> change = {});

  Stage stage_ = Stage::heartbeat;
  std::span<const Action> script_;
  int runs_ = 0;
  std::uint32_t stops_before_ = 0;
  Lsn busy_change_ = 0;        ///< The first change of the busy source.
  std::size_t load_kind_ = 0;  ///< Which kind of load is tried next.
};

}  // namespace lsncheck

// The clean phase that ends every trace, and the invariant `recovers`.
#pragma once

#include <optional>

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
  enum class Stage : std::uint8_t { heartbeat, load, loaded, catch_up, fresh_change, over };

  std::optional<Event> catch_up(const World& world, Observations& seen);
  std::optional<Event> follow_fresh_change(const World& world, Observations& seen);

  Stage stage_ = Stage::heartbeat;
  int runs_ = 0;
  std::uint32_t stops_before_ = 0;
};

}  // namespace lsncheck

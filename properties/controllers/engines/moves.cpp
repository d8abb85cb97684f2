#include "controllers/engines/moves.hpp"

#include <algorithm>

namespace lsncheck {

std::vector<Readings> search_starts(Set<Ingredient> unwanted) {
  // The step to 2^79 carries out of every byte at once, and changes the sign too.
  const std::vector<Readings> all = {
      {power_of_two(79) - 2, power_of_two(79) - 2, power_of_two(79) - 2},
      {power_of_two(63) - 2, std::nullopt, power_of_two(63) - 1},
      {power_of_two(64) - 1, power_of_two(64) - 0x60, power_of_two(64)},
  };
  std::vector<Readings> starts;
  for (const Readings& start : all) {
    const Readings narrowed = without({start}, unwanted).start;
    if (std::ranges::find(starts, narrowed) == starts.end()) starts.push_back(narrowed);
  }
  return starts;
}

std::vector<Event> search_moves(unsigned records, Set<Ingredient> unwanted) {
  std::vector<Event> moves;
  for (const Action action : all_of<Action>()) {
    if (action == Action::clock) continue;
    moves.push_back({action});
    const bool counts = action == Action::capture || action == Action::cleanup;
    for (unsigned count = 1; counts && count < records; ++count) {
      moves.push_back({.action = action, .count = static_cast<std::int32_t>(count)});
    }
    if (belongs_to_update_run(action)) moves.push_back({.action = action, .second_run = true});
  }
  // Any other call whose answer is lost is judged as the call is, and ends as a plain crash would.
  for (Event move : std::vector(moves)) {
    move.crashes = true;
    if (move.action == Action::load_start || move.action == Action::deliver) moves.push_back(move);
  }
  unwanted.erase(Ingredient::lag);
  std::erase_if(moves, [&](const Event& move) {
    return without({.events = {move}}, unwanted).events != std::vector{move};
  });
  return moves;
}

bool is_worth_trying(const Event& move, const World& world, Set<Ingredient> unwanted) {
  const Source& source = world.source();
  if (unwanted.contains(Ingredient::lag) && source.uncaptured() > 0 &&
      move.action != Action::capture) {
    return false;
  }
  const std::size_t all = move.action == Action::capture ? source.uncaptured() : source.cleanable();
  return (move.count == 0 || static_cast<std::size_t>(move.count) < all) && world.applies(move);
}

}  // namespace lsncheck

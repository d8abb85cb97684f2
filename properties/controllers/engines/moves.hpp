// Where the explorer starts, and what it may do in each world.
#pragma once

#include <vector>

#include "controllers/trace/ingredients.hpp"
#include "controllers/world/world.hpp"

namespace lsncheck {

/// Logs that reach a carry within their first records, under each way that a source can start.
std::vector<Readings> search_starts(Set<Ingredient> unwanted);

/// Every event that could be a move. Each record takes the very next LSN; activity makes the gaps.
std::vector<Event> search_moves(unsigned records, Set<Ingredient> unwanted);

/// Whether a move applies, and does not have the same effect as another move.
bool is_worth_trying(const Event& move, const World& world, Set<Ingredient> unwanted);

}  // namespace lsncheck

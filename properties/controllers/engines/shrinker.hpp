// Makes a failing trace as simple as it can while the same property fails.
#pragma once

#include <cstdint>

#include "controllers/checks/judge.hpp"
#include "controllers/trace/ingredients.hpp"

namespace lsncheck {

/// What shrinking one trace may spend, in steps and strings. A budget of work, rather than of time,
/// keeps the result the same on any machine.
inline constexpr std::uint64_t shrink_budget = 100'000;

/// No step on the way holds anything of `unwanted`.
Trace shrink(Trace trace, Property property, const Subjects& subjects,
             Set<Ingredient> unwanted = {}, std::uint64_t budget = shrink_budget);

}  // namespace lsncheck

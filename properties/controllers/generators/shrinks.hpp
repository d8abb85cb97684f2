// Ways to make a trace simpler. None of them knows what the trace is meant to show.
#pragma once

#include <rapidcheck/Shrinkable.h>

#include "controllers/trace/ingredients.hpp"

namespace lsncheck {

/// The trace with its tree of shrinks, none of which holds anything of `unwanted`. The tree depends
/// on the trace alone, so it also serves a trace from the explorer, a fuzzer or a file.
rc::Shrinkable<Trace> shrink_tree(Trace trace, Set<Ingredient> unwanted = {});

}  // namespace lsncheck

// Ways to make a value simpler. None of them knows what the value is meant to show.
#pragma once

#include <rapidcheck/Shrinkable.h>

#include "controllers/subjects/codec.hpp"
#include "controllers/trace/ingredients.hpp"

namespace lsncheck {

// Each gives values that are strictly simpler, the simplest first.
std::vector<Lsn> shrinks_of(Lsn lsn);
std::vector<Fields> shrinks_of(const Fields& state);
std::vector<Text> shrinks_of(const Text& text);
std::vector<Call> shrinks_of(const Call& call);
std::vector<Event> shrinks_of(const Event& event);

/// The trace with its tree of shrinks, none of which holds anything of `unwanted`. The tree depends
/// on the trace alone, so it also serves a trace from the explorer, a fuzzer or a file.
rc::Shrinkable<Trace> shrink_tree(Trace trace, Set<Ingredient> unwanted = {});

}  // namespace lsncheck

// Ways to make a trace simpler. None of them knows what the trace is meant to show.
#pragma once

#include <vector>

#include "controllers/trace/trace.hpp"

namespace lsncheck {

/// A strict, well-founded order: shorter first, then plainer.
bool is_simpler(const Trace& a, const Trace& b);

/// Proposes traces near the one given, the boldest first. Not all of them need be simpler.
using Proposer = std::vector<Trace> (*)(const Trace&);

/// In the order in which they are worth trying: the cheap and bold before the costly.
const std::vector<Proposer>& proposers();

}  // namespace lsncheck

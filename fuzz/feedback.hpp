// Coverage that the compiler cannot see. A machine that is driven by a table runs the same few
// edges whatever the world is doing, so each pair of a rule and a world condition is counted too.
#pragma once

#include "checks/judge.hpp"

namespace lsncheck {

/// As `judge`, and tells libFuzzer which conditions arose around each rule that the subject took.
Verdict judge_with_feedback(const Trace& trace, Lineup lineup);

}  // namespace lsncheck

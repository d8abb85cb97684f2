// Reports the linked code's findings and crashes, and saves them as traces.
#pragma once

#include <string>

#include "controllers/engines/outcome.hpp"

namespace lsncheck {

/// Saves a trace of each finding that did not come from one. Gives the timelines, replay commands
/// and summary, as `lsncheck COMMAND` would print them.
std::string save_and_report(const std::string& command, Outcome outcome);

/// From now on, a call into the linked code that crashes, exits or loops is saved as a trace, and
/// fails the program.
void report_crashes();

}  // namespace lsncheck

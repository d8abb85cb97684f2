// Turns Ctrl-C into a request to stop and report.
#pragma once

namespace lsncheck {

/// From now on SIGINT, SIGTERM and SIGHUP are only counted. Long work polls `interrupts()`.
void defer_interrupts();

/// How many have come. After one, work stops and reports; after two, it also gives up shrinking.
int interrupts();

}  // namespace lsncheck

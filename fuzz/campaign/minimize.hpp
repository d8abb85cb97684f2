// Shortens a failing input that only a target's own process can judge. libFuzzer's minimizer takes
// any crash for the same one, and passes its paths through a shell.
#pragma once

#include <functional>
#include <string>

namespace lsncheck {

/// Drops ever smaller pieces while `still_fails` holds, and asks it at most `tries` times. Pieces
/// are aligned powers of two, so that the events of a trace go whole.
std::string minimize(std::string bytes, const std::function<bool(const std::string&)>& still_fails,
                     unsigned tries);

}  // namespace lsncheck

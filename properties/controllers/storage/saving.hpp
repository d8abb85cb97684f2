// Keeps a finding as a trace file.
#pragma once

#include <string>
#include <string_view>

#include "controllers/world/observations.hpp"

namespace lsncheck {

/// Writes FOLDER/PROPERTY.trace and gives its path. A different trace of that name is kept, and the
/// new one is numbered. The trace expects no violation: it fails until the subject is fixed.
std::string save_trace(const Trace& trace, const Violation& violation, std::string_view subject,
                       const std::string& folder);

}  // namespace lsncheck

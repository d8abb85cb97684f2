// Fits a stored case to a subject that is not an exact copy of the SSIS machine.
#pragma once

#include <optional>
#include <string>

#include "controllers/checks/subjects.hpp"

namespace lsncheck {

enum class Origin : std::uint8_t {
  trace_file,  ///< Stored for what all of it does.
  fuzz_input,  ///< As good with some of its events left out.
};

/// Leaves out what does not apply to the subject. If the case cannot be run at all, says why.
std::optional<std::string> fit_to_subjects(Trace& trace, Origin origin, const Subjects& subjects);

}  // namespace lsncheck

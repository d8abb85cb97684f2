// Standard output and standard error. One that is full, closed or no longer read must not keep a
// run from writing its reports, so nothing here throws.
#pragma once

#include <string_view>

namespace lsncheck {

/// Call first. A broken pipe then gives a failed write in place of a signal, and no file that is
/// opened later can take the place of a closed stream.
void prepare_console();

/// Writes and flushes. A failure shows in `output_error`.
void print_output(std::string_view text);

/// The errno of the first write to standard output that failed, or 0.
int output_error();

/// Writes to standard error, if that can be done.
void print_error(std::string_view text);

}  // namespace lsncheck

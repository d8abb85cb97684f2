// The options that explain and audit share.
#pragma once

#include "../command.hpp"
#include "diagnose/import/history.hpp"

namespace lsncheck::cli {

void add_capture_instance(Command command, std::string& instance);

/// --state-column and --name-column.
void add_state_columns(Command command, diagnose::ColumnChoices& choices);

/// The real time, in UTC.
diagnose::Ticks clock_now();

/// Reads an option's time, which must not depend on whether the day or the month comes first.
diagnose::Ticks time_argument(const std::string& text);

/// Reads a file, or standard input for "-".
diagnose::Export open_export(const std::string& path, const diagnose::ColumnChoices& choices);

}  // namespace lsncheck::cli

// The T-SQL that the commands print. An empty capture instance gives a placeholder to fill in.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "cdcstate/cdcstate.hpp"

namespace lsncheck::diagnose {

/// Throws CannotJudge for a name that SQL Server would not give a capture instance.
void check_capture_instance(std::string_view instance);

/// Reads all or net changes from `first` to `last`, or else to the last LSN captured.
std::string read_changes_sql(std::string_view instance, bool net, cdcstate::Lsn first,
                             std::optional<cdcstate::Lsn> last);

/// Counts the changes in a range, and says whether cleanup has already removed some of it.
std::string count_changes_sql(std::string_view instance, const cdcstate::Range& range);

}  // namespace lsncheck::diagnose

// An exported file, read into rows that each belong to a named state.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "diagnose/import/columns.hpp"
#include "diagnose/import/times.hpp"

namespace lsncheck::diagnose {

/// Borrows from its Export.
struct Row {
  std::string_view name;
  std::string_view value;  ///< The state string, or a run's to LSN. Empty for NULL.
  std::string_view start;  ///< The state string that it replaced, if known, or a run's from LSN.
  std::optional<Ticks> recorded;
  std::uint32_t line = 0;
  std::uint16_t file = 0;  ///< Which of the audited files holds it.
  bool failed = false;     ///< A run whose status says that it did not finish.
};

struct Export {
  std::string file;
  Table table;
  Columns columns;
  std::vector<Row> rows;  ///< In the file's order, with no times yet.

  bool is_run_log() const { return !columns.state; }
};

/// Reads a file's bytes, which it frees as soon as it can. Throws CannotJudge, naming the file, the
/// line and the cause.
Export read_export(std::string file, std::string bytes, const ColumnChoices& choices = {});

/// Fills in `recorded` from the time column. Returns false if the dates can be read day first or
/// month first, to the same order of rows but not the same times. Throws CannotJudge if they cannot
/// be read, or if the order is in doubt.
bool read_recorded_times(Export& source, std::optional<DateOrder> order);

}  // namespace lsncheck::diagnose

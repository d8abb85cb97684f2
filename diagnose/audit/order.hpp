// Puts rows in the order in which they happened. TS never sorts them: a pasted string brings its
// old TS along, and sorting would hide the rewind.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "diagnose/import/history.hpp"

namespace lsncheck::diagnose {

/// The rows of one state, or of one job, oldest first and with repeats left out.
struct Series {
  std::string name;
  bool is_run_log = false;
  std::vector<Row> rows;
};

/// Whether the file clearly lists its rows newest first, where no recorded time orders them.
bool runs_newest_first(const Export& source);

/// Sorts rows by their recorded times, if all have one. Rows of equal time keep their order.
void sort_by_recorded_time(std::vector<Row>& rows);

/// Moves the rows out of exports that each run oldest first, and joins those of one name.
std::vector<Series> gather_series(std::span<Export> exports);

}  // namespace lsncheck::diagnose

// Finds a table's header, its first row of data, and what each column holds.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "diagnose/import/table.hpp"

namespace lsncheck::diagnose {

/// The user's own choices: each a header, a number from 1, or "none".
struct ColumnChoices {
  std::optional<std::string> state;
  std::optional<std::string> name;
  std::optional<std::string> time;
  std::optional<std::string> from;
  std::optional<std::string> to;
  std::optional<std::string> status;
  /// The statuses of runs that finished, in place of the usual words.
  std::vector<std::string> finished;
  /// Takes the likeliest column for the state even if nothing in it looks like a state string.
  bool expect_states = false;
};

using Column = std::optional<std::size_t>;

/// A history has `state`; a run log has `from` and `to`.
struct Columns {
  std::optional<std::size_t> header;  ///< A row.
  std::size_t first_row = 0;
  Column state;
  Column old_state;  ///< The value that a trigger saw replaced.
  Column from;
  Column to;
  Column status;
  Column name;
  Column time;
};

/// Goes by the user's choices, then by headers, then by content. Throws CannotJudge where the table
/// holds no state, or where its content leaves a choice open.
Columns find_columns(const std::string& file, const Table& table, const ColumnChoices& choices);

/// Whether a run's status is one of the usual words for success.
bool means_finished(std::string_view status);

/// Whether a row is the header again, as between pages of output or in files joined together.
bool repeats_header(const Table& table, const Columns& columns, std::size_t row);

}  // namespace lsncheck::diagnose

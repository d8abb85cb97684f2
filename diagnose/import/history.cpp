#include "diagnose/import/history.hpp"

#include <fmt/core.h>

#include <expected>

#include "diagnose/import/state_text.hpp"
#include "diagnose/import/words.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace lsncheck::diagnose {
namespace {

/// Text that has been through a web page or a mail has no-break spaces, even inside a time.
void plain_spaces(std::string& text) {
  std::size_t size = 0;
  for (const char byte : text) {
    const bool no_break = byte == '\xA0' && size > 0 && text[size - 1] == '\xC2';
    if (no_break) --size;
    text[size++] = no_break ? ' ' : byte;
  }
  text.resize(size);
}

/// A failed run that passed for a finished one would hide a skip, so no status is guessed at.
bool has_finished(const Export& source, std::size_t index, const ColumnChoices& choices) {
  if (!source.columns.status) return true;
  const std::string_view status = source.table.cell(index, *source.columns.status);
  if (!choices.finished.empty()) {
    return std::ranges::any_of(choices.finished,
                               [&](const std::string& word) { return same_word(status, word); });
  }
  if (means_finished(status)) return true;
  if (is_null(status) ||
      std::ranges::any_of(std::array{"fail", "error", "abort", "cancel", "running", "started"},
                          [&](const char* word) { return starts_with_word(status, word); })) {
    return false;
  }
  throw CannotJudge(
      fmt::format("{}:{}: the status {} could mean that the run finished or that it did not; list "
                  "those that mean finished with --finished, or pass --status-column none",
                  source.file, source.table.line(index), excerpt(status)));
}

Row read_row(const Export& source, std::size_t index, const ColumnChoices& choices) {
  const auto& [file, table, columns, rows] = source;
  const auto cell = [&](Column column) {
    const std::string_view text = column ? table.cell(index, *column) : "";
    return is_null(text) ? "" : text;
  };
  const Row row{.name = cell(columns.name),
                .value = cell(columns.state ? columns.state : columns.to),
                .start = cell(columns.state ? columns.old_state : columns.from),
                .line = table.line(index),
                .failed = !has_finished(source, index, choices)};
  // An empty value means something, so a row that is short or out of line must not pass for one.
  const std::size_t needed = columns.state ? *columns.state : std::min(*columns.from, *columns.to);
  bool misplaced = table.width(index) <= needed;
  for (std::size_t column = 0; row.value.empty() && column < table.width(index); ++column) {
    misplaced |=
        column != columns.old_state && cell(column).contains('/') && looks_like_state(cell(column));
  }
  if (misplaced) {
    throw CannotJudge(
        fmt::format("{}:{}: this row's columns do not line up with the others; "
                    "column {} should hold {}",
                    file, row.line, needed + 1, columns.state ? "the state" : "an LSN"));
  }
  return row;
}

template <typename Visit>
void for_each_data_row(const Export& source, Visit visit) {
  for (std::size_t index = source.columns.first_row; index < source.table.size(); ++index) {
    if (!repeats_header(source.table, source.columns, index)) visit(index);
  }
}

/// Every row's time, or the first row of the table that has none.
std::expected<std::vector<Ticks>, std::size_t> times_of(const Export& source, DateOrder order) {
  std::expected<std::vector<Ticks>, std::size_t> times;
  for_each_data_row(source, [&](std::size_t index) {
    if (!times) return;
    if (const auto time = read_time(source.table.cell(index, *source.columns.time), order)) {
      times->push_back(*time);
    } else {
      times = std::unexpected(index);
    }
  });
  return times;
}

bool sort_alike(const std::vector<Ticks>& one, const std::vector<Ticks>& other) {
  std::vector<std::pair<Ticks, Ticks>> pairs;
  pairs.reserve(one.size());
  for (std::size_t index = 0; index < one.size(); ++index)
    pairs.emplace_back(one[index], other[index]);
  std::ranges::sort(pairs);
  return std::ranges::is_sorted(pairs, {}, &std::pair<Ticks, Ticks>::second);
}

}  // namespace

Export read_export(std::string file, std::string bytes, const ColumnChoices& choices) {
  Export source{.file = std::move(file)};
  bytes = decode_text(bytes);
  plain_spaces(bytes);
  source.table = read_table(source.file, bytes);
  std::string().swap(bytes);
  source.columns = find_columns(source.file, source.table, choices);
  source.rows.reserve(source.table.size());
  for_each_data_row(
      source, [&](std::size_t row) { source.rows.push_back(read_row(source, row, choices)); });
  if (source.rows.empty()) throw CannotJudge(source.file + ": holds no state, only a header");
  return source;
}

bool read_recorded_times(Export& source, std::optional<DateOrder> order) {
  if (!source.columns.time) return true;
  const auto one = times_of(source, order.value_or(DateOrder::month_first));
  const auto other = order ? one : times_of(source, DateOrder::day_first);
  if (!one && !other) {
    const std::size_t row = std::max(one.error(), other.error());
    throw CannotJudge(
        fmt::format("{}:{}: {} is not a date and time; export it as 2026-03-01T08:00:00, or pass "
                    "--time-column none to keep the file's order",
                    source.file, source.table.line(row),
                    excerpt(source.table.cell(row, *source.columns.time))));
  }
  const bool certain = !one || !other || *one == *other;
  if (!certain && !sort_alike(*one, *other)) {
    const auto index = std::ranges::mismatch(*one, *other).in1 - one->begin();
    throw CannotJudge(fmt::format(
        "{}:{}: the date could have its day or its month first, and the order of the rows depends "
        "on it; pass --date-order dmy or mdy",
        source.file, source.rows[static_cast<std::size_t>(index)].line));
  }
  const std::vector<Ticks>& times = one ? *one : *other;
  for (std::size_t index = 0; index < times.size(); ++index)
    source.rows[index].recorded = times[index];
  return certain;
}

}  // namespace lsncheck::diagnose

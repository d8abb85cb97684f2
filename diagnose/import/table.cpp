#include "diagnose/import/table.hpp"

#include <csv.h>
#include <fmt/core.h>

#include <optional>
#include <utility>

#include "diagnose/import/lsn_text.hpp"
#include "diagnose/import/state_text.hpp"
#include "diagnose/import/times.hpp"
#include "diagnose/import/words.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace lsncheck::diagnose {
namespace {

using Cells = std::vector<std::string>;

constexpr std::size_t sample_bytes = 65'536;

struct Layout {
  enum class Kind : std::uint8_t { delimited, ruled, spaced };
  Kind kind = Kind::delimited;
  char delimiter = '\0';   ///< NUL, which no text holds, for one value a line.
  std::string_view ruler;  ///< The dashes under sqlcmd's header.
};

struct Fault {
  std::uint32_t line = 0;
  std::string cause;
};

std::string_view take_line(std::string_view& text) {
  const auto end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
  const std::string_view line(text.begin(), end);
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
  return line;
}

bool is_ruler(std::string_view line) { return line.contains("--") && made_of(line, "-+|:,; \t"); }

/// What tools print round the rows. A count is known by its shape, since it comes translated.
bool is_decoration(std::string_view line) {
  const std::string_view words = trimmed(line.substr(0, line.find_last_not_of(",;\t ") + 1));
  if (words.contains('/') || words.contains("0x")) return false;
  return is_ruler(words) || words.starts_with("Completion time:") || words.starts_with("# ") ||
         words.starts_with("```") ||
         (words.starts_with('(') && words.ends_with(')') && std::ranges::any_of(words, is_digit));
}

/// Where the "/" that ends the current cell is; 0 if there is none.
std::size_t message_end(std::string_view rest, char delimiter) {
  for (std::size_t end = rest.find('/'); end < cdcstate::text_size_max;
       end = rest.find('/', end + 1)) {
    if (rest.substr(end).starts_with("/TS/")) break;  // It was cut off, and this is the next state.
    const std::size_t next = rest.find_first_not_of(' ', end + 1);
    if (next == std::string_view::npos || rest[next] == delimiter) return end;
  }
  return 0;
}

/// libcsv, fed a line at a time so that rows keep their line numbers.
class CsvReader {
 public:
  explicit CsvReader(char delimiter) : delimiter_(delimiter) { csv_init(&parser_, CSV_REPALL_NL); }
  CsvReader(const CsvReader&) = delete;
  CsvReader& operator=(const CsvReader&) = delete;
  ~CsvReader() { csv_free(&parser_); }

  /// Whether the line ends its row, which is then in `cells`.
  bool feed(std::string_view line, Cells& cells) {
    cells_ = &cells;
    ended_ = false;
    // Management Studio and sqlcmd quote nothing, so an ER text may hold bare delimiters.
    constexpr std::string_view tag = "/ER/";
    for (std::size_t at = 0; (at = line.find(tag)) != std::string_view::npos;) {
      parse(line, at + tag.size() - 1, delimiter_);
      if (parser_.quoted == 0) parse(line, message_end(line, delimiter_), '\0');
    }
    parse(line, line.size(), delimiter_);
    std::string_view ending = "\n";
    parse(ending, 1, delimiter_);
    return ended_;
  }

 private:
  /// Takes `size` bytes off the front of `text`.
  void parse(std::string_view& text, std::size_t size, char delimiter) {
    csv_set_delim(&parser_, static_cast<unsigned char>(delimiter));
    if (csv_parse(&parser_, text.data(), size, on_cell, on_row, this) != size)
      throw std::bad_alloc();
    text.remove_prefix(size);
  }

  static void on_cell(void* bytes, std::size_t size, void* self) {
    static_cast<CsvReader*>(self)->cells_->emplace_back(
        std::string_view(static_cast<const char*>(bytes), size));
  }
  static void on_row(int /*terminator*/, void* self) {
    static_cast<CsvReader*>(self)->ended_ = true;
  }

  csv_parser parser_{};
  char delimiter_;
  Cells* cells_ = nullptr;
  bool ended_ = false;
};

/// Cuts a line under the starts of the ruler's runs of dashes, counting characters, not bytes.
void split_ruled(std::string_view line, std::string_view ruler, Cells& cells) {
  auto start = line.begin();
  auto end = start;
  for (std::size_t column = 1; column < ruler.size(); ++column) {
    if (end != line.end()) end = std::find_if(end + 1, line.end(), starts_character);
    if (ruler[column] == '-' && ruler[column - 1] == ' ') {
      cells.emplace_back(start, end);
      start = end;
    }
  }
  cells.emplace_back(start, line.end());
}

bool is_value(std::string_view word) {
  return is_null(word) || made_of(word, "0123456789-+:.,/TZ") || looks_like_state(word) ||
         looks_like_lsn(word);
}

/// Splits at spaces, but for the single ones inside a time, a state string or a name.
void split_spaced(std::string_view line, Cells& cells) {
  // A header has no digit, and each of its words is a column.
  const bool is_data = std::ranges::any_of(line, is_digit) || line.contains("NULL");
  for (std::size_t end = 0, start = 0;
       cells.size() <= columns_max &&
       (start = line.find_first_not_of(" \t", end)) != std::string_view::npos;) {
    const bool adjacent = is_data && start == end + 1 && !cells.empty();
    end = std::min(line.find_first_of(" \t", start), line.size());
    const std::string word(line.substr(start, end - start));
    if (adjacent && cells.back().size() < cdcstate::text_size_max) {
      std::string& last = cells.back();
      const std::string joined = fmt::format("{} {}", last, word);
      const bool last_is_value = is_value(last) || looks_like_time(last);
      if (last_is_value ? looks_like_time(joined) || cdcstate::parse(joined).has_value()
                        : !is_value(word)) {
        // A closed ER text would otherwise take in the columns after it.
        if (!last.contains("/ER/") || lacks_end(last)) {
          last = joined;
          continue;
        }
      }
    }
    cells.push_back(word);
  }
  // Padding is all that shows of an empty last column.
  if (line.ends_with(' ')) cells.emplace_back();
}

bool swallowed_a_row(const std::string& cell) {
  return cell.find("/TS/", cell.find('\n')) != std::string::npos;
}

std::optional<Fault> split(std::string_view text, const Layout& layout, Table& table) {
  CsvReader csv(layout.delimiter);
  Cells cells;
  std::uint32_t open_row = 0;  // The first line of a row that a quoted cell keeps going.
  const auto unclosed = [&] { return Fault{open_row, "a quote opens here and is not closed"}; };
  for (std::uint32_t number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    if (open_row == 0 && is_decoration(line)) continue;
    if (open_row == 0) open_row = number;
    if (layout.kind == Layout::Kind::ruled) {
      split_ruled(line, layout.ruler, cells);
    } else if (layout.kind == Layout::Kind::spaced) {
      split_spaced(line, cells);
    } else if (!csv.feed(line, cells)) {
      continue;
    }
    if (open_row != number && std::ranges::any_of(cells, swallowed_a_row)) return unclosed();
    if (cells.size() > columns_max) {
      return Fault{open_row, fmt::format("more than the limit of {} columns", columns_max)};
    }
    table.add(std::exchange(open_row, 0), cells);
    cells.clear();
  }
  return open_row == 0 ? std::nullopt : std::optional(unclosed());
}

/// How well a layout keeps values whole.
std::size_t score(std::string_view text, const Layout& layout) {
  Table table;
  // Line by line, so that a stray quote is reported under the right layout, not hidden by another.
  while (!text.empty()) split(take_line(text), layout, table);
  std::size_t points = 0;
  for (std::size_t row = 0; row < table.size(); ++row) {
    for (std::size_t column = 0; column < table.width(row); ++column) {
      const std::string_view cell = table.cell(row, column);
      if (looks_like_lsn(cell)) points += read_lsn(cell)->digits == lsn_digits ? 2U : 1U;
      if (!looks_like_state(cell)) continue;
      points += 1U + (cdcstate::parse(cell) ? 1U : 0U) + (lacks_end(cell) ? 0U : 1U);
    }
  }
  return points;
}

/// The first of equals wins. Where no layout finds a value, the header's delimiter decides.
Layout best_layout(std::string_view text) {
  std::vector<Layout> layouts;
  for (const char delimiter : {'\0', '\t', ';', ',', '|'})
    layouts.push_back({.delimiter = delimiter});
  const std::string_view sample = text.substr(0, text.find('\n', sample_bytes));
  for (std::string_view rest = sample; !rest.empty();) {
    const std::string_view line = take_line(rest);
    if (!line.contains("- -") || !made_of(line, "- ") || line.size() > line_bytes_max) continue;
    layouts.push_back({.kind = Layout::Kind::ruled, .ruler = line});
    break;
  }
  layouts.push_back({.kind = Layout::Kind::spaced});
  for (const std::string_view part : {sample, text}) {
    const auto points = [&](const Layout& layout) { return score(part, layout); };
    const Layout best = std::ranges::max(layouts, {}, points);
    if (points(best) > 0) return best;
  }
  return *std::ranges::find_if(layouts, [&](const Layout& layout) {
    return layout.kind != Layout::Kind::delimited || sample.contains(layout.delimiter);
  });
}

std::optional<Fault> check_lines(std::string_view text) {
  for (std::uint32_t number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    if (line.contains('\0')) {
      return Fault{number,
                   "a NUL byte, as in a workbook or in UTF-16 with no byte-order mark; save the "
                   "file as CSV in UTF-8"};
    }
    if (const std::size_t colon = line.find(" : ");
        colon != std::string_view::npos && same_word(trimmed(line.substr(0, colon)), "state") &&
        looks_like_state(line.substr(colon + 3))) {
      return Fault{number, "PowerShell's list format, with a line for each column; use Export-Csv"};
    }
    if (line.size() > line_bytes_max) {
      return Fault{number, fmt::format("the line has {}, and the limit is {}",
                                       counted(line.size(), "byte"), grouped(line_bytes_max))};
    }
  }
  return std::nullopt;
}

}  // namespace

std::string_view Table::cell(std::size_t row, std::size_t column) const {
  if (column >= width(row)) return {};
  const std::size_t index = rows_[row].first_cell + column;
  return {bytes_.data() + bounds_[index], bytes_.data() + bounds_[index + 1]};
}

void Table::add(std::uint32_t line, std::span<const std::string> cells) {
  if (std::ranges::all_of(cells, [](const auto& cell) { return trimmed(cell).empty(); })) return;
  rows_.push_back({line, static_cast<std::uint32_t>(bounds_.size() - 1),
                   static_cast<std::uint32_t>(cells.size())});
  for (const std::string& cell : cells) {
    const std::string_view value = trimmed(cell);
    bytes_.insert(bytes_.end(), value.begin(), value.end());
    bounds_.push_back(static_cast<std::uint32_t>(bytes_.size()));
  }
}

Table read_table(const std::string& file, std::string_view text) {
  Table table;
  std::optional<Fault> fault = check_lines(text);
  if (!fault) {
    table.reserve(text.size());
    fault = split(text, best_layout(text), table);
  }
  if (fault) throw CannotJudge(fmt::format("{}:{}: {}", file, fault->line, fault->cause));
  return table;
}

}  // namespace lsncheck::diagnose

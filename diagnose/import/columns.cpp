#include "diagnose/import/columns.hpp"

#include <fmt/core.h>

#include <charconv>
#include <unordered_map>

#include "diagnose/import/lsn_text.hpp"
#include "diagnose/import/state_text.hpp"
#include "diagnose/import/times.hpp"
#include "diagnose/import/transition.hpp"
#include "diagnose/import/words.hpp"
#include "support/errors.hpp"

namespace lsncheck::diagnose {
namespace {

using Headers = std::span<const std::string_view>;

// In the form that `key` gives, and in order of preference. "TS" is no time column: it would hold
// the string's own time, which goes back when an old string is pasted in.
constexpr auto state_headers = std::to_array<std::string_view>(
    {"NEWSTATE", "STATE", "CDCSTATE", "STATESTRING", "STATEVALUE", "NEWVALUE", "VALUE"});
constexpr auto name_headers = std::to_array<std::string_view>(
    {"NAME", "STATENAME", "CDCSTATENAME", "CAPTUREINSTANCE", "TABLENAME", "JOBNAME", "JOB"});
constexpr auto time_headers = std::to_array<std::string_view>(
    {"RECORDEDAT", "RECORDED", "CHANGEDAT", "LOGGEDAT", "VALIDFROM", "SYSSTARTTIME", "SYSSTART",
     "UPDATEDAT", "MODIFIEDAT", "POLLEDAT", "RUNAT", "STARTEDAT", "LOGTIME", "CHANGETIME",
     "CHANGEDON", "INSERTEDAT", "CREATEDAT", "STARTTIME"});
constexpr auto from_headers = std::to_array<std::string_view>(
    {"FROMLSN", "LSNFROM", "STARTLSN", "LSNSTART", "BEGINLSN", "FIRSTLSN", "FROM"});
constexpr auto to_headers =
    std::to_array<std::string_view>({"TOLSN", "LSNTO", "ENDLSN", "LSNEND", "LASTLSN", "TO"});
constexpr auto status_headers = std::to_array<std::string_view>(
    {"STATUS", "RUNSTATUS", "OUTCOME", "RESULT", "SUCCESS", "SUCCEEDED", "ISSUCCESS"});

constexpr std::size_t sample_rows = 1000;

/// `key("[Recorded at (UTC)]") == "RECORDEDAT"`.
std::string key(std::string_view header) {
  std::string letters;
  for (const char byte : header) {
    if (is_letter(byte) || is_digit(byte) || (byte & 0x80) != 0) letters += upper(byte);
  }
  if (letters.ends_with("UTC")) letters.resize(letters.size() - 3);
  return letters;
}

class ColumnFinder {
 public:
  ColumnFinder(const std::string& file, const Table& table, const ColumnChoices& choices)
      : file_(file), table_(table), choices_(choices) {}

  Columns find() {
    while (anchor_ < table_.size() && !holds_values(anchor_)) ++anchor_;
    find_header();
    if (anchor_ == table_.size() && (found_.header || choices_.expect_states)) {
      anchor_ = found_.header ? *found_.header + 1 : 0;
    }
    if (anchor_ == table_.size()) refuse_as_empty();
    sample_end_ = std::min(table_.size(), anchor_ + sample_rows);
    for (std::size_t row = anchor_; row < sample_end_; ++row) {
      width_ = std::max(width_, table_.width(row));
    }
    if (found_.header) width_ = std::max(width_, table_.width(*found_.header));

    if (!choices_.from && !choices_.to) find_state();
    if (!found_.state) find_bounds();
    found_.time = choose(choices_.time, time_headers);
    found_.name = choose(choices_.name, name_headers);
    if (!found_.name && !choices_.name) guess_name();
    find_first_row();
    return found_;
  }

 private:
  [[noreturn]] void refuse(std::string_view cause) const {
    throw CannotJudge(fmt::format("{}: {}", file_, cause));
  }
  [[noreturn]] void refuse_as_empty() const {
    refuse("holds no state string, and no rows with a from and a to LSN");
  }

  bool holds_values(std::size_t row) const {
    std::size_t lsns = 0;
    for (std::size_t column = 0; column < table_.width(row); ++column) {
      if (looks_like_state(table_.cell(row, column))) return true;
      if (looks_like_lsn(table_.cell(row, column))) ++lsns;
    }
    return lsns >= 2;
  }

  Column column_headed(std::size_t row, std::string_view header) const {
    for (std::size_t column = 0; column < table_.width(row); ++column) {
      if (key(table_.cell(row, column)) == header) return column;
    }
    return std::nullopt;
  }

  /// Of the rows above the data, the one with the most headers that we or the user can name.
  void find_header() {
    std::vector<std::string> known;
    for (const Headers headers : std::initializer_list<Headers>{
             state_headers, name_headers, time_headers, from_headers, to_headers}) {
      known.insert(known.end(), headers.begin(), headers.end());
    }
    for (const auto& choice : {choices_.state, choices_.name, choices_.time, choices_.from,
                               choices_.to, choices_.status}) {
      if (choice && !made_of(*choice, "0123456789")) known.push_back(key(*choice));
    }
    std::size_t most = 1;
    for (std::size_t row = 0; row < std::min(anchor_, sample_rows); ++row) {
      std::size_t count = 0;
      for (std::size_t column = 0; column < table_.width(row); ++column) {
        if (std::ranges::count(known, key(table_.cell(row, column))) > 0) ++count;
      }
      if (count < most) continue;
      most = count;
      found_.header = row;
    }
  }

  Column choose(const std::optional<std::string>& choice, Headers headers) const {
    if (!choice) {
      for (const std::string_view header : found_.header ? headers : Headers()) {
        if (const Column column = column_headed(*found_.header, header)) return column;
      }
      return std::nullopt;
    }
    if (*choice == "none") return std::nullopt;
    std::size_t number = 0;
    std::from_chars(choice->data(), choice->data() + choice->size(), number);
    if (made_of(*choice, "0123456789") && number >= 1 && number <= width_) return number - 1;
    if (const Column column =
            found_.header ? column_headed(*found_.header, key(*choice)) : Column()) {
      return column;
    }
    refuse(fmt::format("no column {}; give a header, or a number from 1 to {}", excerpt(*choice),
                       width_));
  }

  template <typename Test>
  std::size_t count_rows(Test test) const {
    std::size_t count = 0;
    for (std::size_t row = anchor_; row < sample_end_; ++row) count += test(row) ? 1U : 0U;
    return count;
  }

  std::vector<std::size_t> columns_with(bool (*test)(std::string_view)) const {
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < width_; ++column) {
      if (count_rows([&](std::size_t row) { return test(table_.cell(row, column)); }) > 0) {
        columns.push_back(column);
      }
    }
    return columns;
  }

  /// Puts first the one of two columns whose values are more often the lower.
  template <typename Read>
  void order_pair(std::vector<std::size_t>& pair, Read read) const {
    const auto below = [&](std::size_t one, std::size_t other) {
      return count_rows([&](std::size_t row) {
        return read(table_.cell(row, one)) < read(table_.cell(row, other));
      });
    };
    if (below(pair[1], pair[0]) > below(pair[0], pair[1])) std::swap(pair[0], pair[1]);
  }

  void find_state() {
    found_.state = choose(choices_.state, state_headers);
    if (choices_.state) return;
    // A column of bare names, such as TFEND, may stand beside the one with the strings.
    auto columns =
        columns_with([](auto cell) { return cell.contains('/') && looks_like_state(cell); });
    if (columns.empty()) columns = columns_with(looks_like_state);
    if (columns.empty() && choices_.expect_states) {
      columns = columns_with([](auto cell) { return same_word(cell, "NULL"); });
      if (!found_.state && (width_ == 1 || columns.size() == 1))
        found_.state = width_ == 1 ? 0 : columns[0];
      return;
    }
    if (columns.empty()) {
      // "state" may also head the outcome of a run, or something else altogether.
      const auto filled = [&](std::size_t row) {
        return !is_null(table_.cell(row, *found_.state));
      };
      if (found_.state && count_rows(filled) > 0) found_.state.reset();
      return;
    }
    const bool headed = found_.state && std::ranges::count(columns, *found_.state) > 0;
    if (columns.size() > 2 && !headed) {
      refuse("several columns hold state strings; choose one with --state-column");
    }
    if (columns.size() == 2) {
      order_pair(columns,
                 [](auto cell) { return cdcstate::parse(cell).value_or(cdcstate::State()).ts; });
      if (!headed || found_.state == columns[1]) found_.old_state = columns[0];
    }
    if (!headed) found_.state = columns.back();
  }

  void find_bounds() {
    found_.from = choose(choices_.from, from_headers);
    found_.to = choose(choices_.to, to_headers);
    found_.status = choose(choices_.status, status_headers);
    if (!found_.status && !choices_.status) {
      const auto worded =
          columns_with([](auto cell) { return means_finished(cell) || same_word(cell, "failed"); });
      if (!worded.empty()) found_.status = worded.front();
    }
    if (!found_.status && !choices_.finished.empty()) {
      refuse("--finished needs a column of statuses; name it with --status-column");
    }
    std::vector<std::size_t> columns = columns_with(looks_like_lsn);
    if (found_.from && found_.to && (!columns.empty() || choices_.from)) return;
    if (columns.size() < 2) refuse_as_empty();
    if (columns.size() > 2 || choices_.from || choices_.to) {
      refuse("say which columns bound a run, with both --from-column and --to-column");
    }
    order_pair(columns, [](auto cell) { return read_lsn(cell).value_or(WrittenLsn()).lsn; });
    found_.from = columns[0];
    found_.to = columns[1];
  }

  bool linked(std::size_t one, std::size_t other) const {
    if (found_.state) {
      const auto before = cdcstate::parse(table_.cell(one, *found_.state));
      const auto after = cdcstate::parse(table_.cell(other, *found_.state));
      return before && after && before->name != cdcstate::StateName::initial &&
             continues(*before, *after);
    }
    const auto to = read_lsn(table_.cell(one, *found_.to));
    const auto from = read_lsn(table_.cell(other, *found_.from));
    return to && from && (from->lsn == to->lsn || from->lsn == to->lsn.next());
  }

  /// How many rows continue their neighbour once grouped by a column, and how many groups it has.
  std::pair<std::size_t, std::size_t> grouping(Column column) const {
    std::unordered_map<std::string_view, std::size_t> latest;
    std::size_t links = 0;
    for (std::size_t row = anchor_; row < table_.size(); ++row) {
      const auto [group, is_new] = latest.try_emplace(column ? table_.cell(row, *column) : "", row);
      if (!is_new && (linked(group->second, row) || linked(row, group->second))) ++links;
      group->second = row;
    }
    return {links, latest.size()};
  }

  /// When a row was written: its TS, as a number, or where its run starts.
  std::optional<cdcstate::Lsn> moment(std::size_t row) const {
    if (!found_.state) {
      const auto from = read_lsn(table_.cell(row, *found_.from));
      return from ? std::optional(from->lsn) : std::nullopt;
    }
    const auto state = cdcstate::parse(table_.cell(row, *found_.state));
    if (!state || state->name == cdcstate::StateName::initial) return std::nullopt;
    return cdcstate::Lsn(0, state->ts);
  }

  /// Whether two of a column's groups overlap in time, as the stretches of one history cannot.
  bool runs_side_by_side(std::size_t column) const {
    std::unordered_map<std::string_view, cdcstate::Range> spans;
    for (std::size_t row = anchor_; row < table_.size(); ++row) {
      const auto now = moment(row);
      if (!now) continue;
      auto& span =
          spans.try_emplace(table_.cell(row, column), cdcstate::Range{*now, *now}).first->second;
      span = {std::min(span.first, *now), std::max(span.last, *now)};
    }
    std::vector<cdcstate::Range> lasting;
    for (const auto& [group, span] : spans) {
      if (span.first < span.last) lasting.push_back(span);
    }
    std::ranges::sort(lasting, {}, &cdcstate::Range::first);
    return std::ranges::adjacent_find(lasting, [](const auto& one, const auto& next) {
             return next.first < one.last;
           }) != lasting.end();
  }

  /// A column of words may as well hold a login or an operation. Grouping by one of those would
  /// set a hand edit apart as a state of its own, so the name is the column that links most rows.
  void guess_name() {
    std::vector<std::size_t> columns = columns_with([](std::string_view cell) {
      return !is_null(cell) && !made_of(cell, "0123456789+-.,:/ ") && !looks_like_time(cell) &&
             !looks_like_lsn(cell);
    });
    std::erase_if(columns, [&](Column column) {
      return column == found_.state || column == found_.old_state || column == found_.status ||
             column == found_.from || column == found_.to || column == found_.time;
    });
    if (columns.empty()) return guess_numbered_name();
    const std::size_t links_ungrouped = grouping({}).first;
    std::pair<std::size_t, std::size_t> best = {links_ungrouped, 0};
    bool undecided = false;
    for (const std::size_t column : columns) {
      const auto fit = grouping(column);
      if (fit.first > best.first) undecided = false;
      undecided |= fit.first == best.first && fit != best && std::min(fit.second, best.second) > 1;
      if (fit <= best) continue;
      best = fit;
      found_.name = column;
    }
    if (undecided) refuse("several columns could hold the name; choose one with --name-column");
    // An export of the table itself has one row a name, and nothing to link.
    if (choices_.expect_states || best.second <= 1 || best.first > links_ungrouped) return;
    if (!runs_side_by_side(*found_.name)) {
      refuse(
          fmt::format("column {0} could name several states, or be a login or the like beside one; "
                      "pass --name-column {0} or --name-column none",
                      *found_.name + 1));
    }
  }

  /// A column of numbers is most often a counter, so it must link more rows than no grouping does.
  void guess_numbered_name() {
    std::optional<std::size_t> most;
    for (const std::size_t column : columns_with([](auto cell) {
           return !cell.empty() && made_of(cell, "0123456789") && !looks_like_lsn(cell);
         })) {
      const std::string_view first = table_.cell(anchor_, column);
      if (count_rows([&](std::size_t row) { return table_.cell(row, column) == first; }) < 2)
        continue;
      if (!most) most = grouping({}).first;
      const std::size_t links = grouping(column).first;
      if (links <= *most) continue;
      most = links;
      found_.name = column;
    }
  }

  /// With no header, a row above the first value is a title unless it shows itself to be data.
  void find_first_row() {
    found_.first_row = found_.header ? *found_.header + 1 : anchor_;
    if (found_.header) return;
    const std::size_t value = found_.state ? *found_.state : *found_.from;
    const auto is_data = [&](std::size_t row) {
      const std::string_view cell = table_.cell(row, value);
      if (same_word(cell, "NULL") || cell.contains("/TS/") || looks_like_lsn(cell)) return true;
      return found_.name && !table_.cell(row, *found_.name).empty() &&
             count_rows([&](std::size_t other) {
               return table_.cell(other, *found_.name) == table_.cell(row, *found_.name);
             }) > 0;
    };
    while (found_.first_row > 0 && is_data(found_.first_row - 1)) --found_.first_row;
  }

  const std::string& file_;
  const Table& table_;
  const ColumnChoices& choices_;
  Columns found_;
  std::size_t anchor_ = 0;  ///< The first row that holds a state string or two LSNs.
  std::size_t sample_end_ = 0;
  std::size_t width_ = 0;
};

}  // namespace

Columns find_columns(const std::string& file, const Table& table, const ColumnChoices& choices) {
  return ColumnFinder(file, table, choices).find();
}

bool means_finished(std::string_view status) {
  return std::ranges::any_of(std::array{"ok", "success", "successful", "succeeded", "complete",
                                        "completed", "done", "finished"},
                             [&](const char* word) { return same_word(status, word); });
}

bool repeats_header(const Table& table, const Columns& columns, std::size_t row) {
  const std::size_t column = columns.state ? *columns.state : *columns.from;
  if (!columns.header) return false;
  const std::string_view header = table.cell(*columns.header, column);
  return !header.empty() && table.cell(row, column) == header;
}

}  // namespace lsncheck::diagnose

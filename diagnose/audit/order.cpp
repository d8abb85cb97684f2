#include "diagnose/audit/order.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>
#include <utility>

#include "diagnose/import/lsn_text.hpp"
#include "diagnose/import/transition.hpp"
#include "diagnose/import/words.hpp"

namespace lsncheck::diagnose {
namespace {

struct Votes {
  std::size_t forward = 0;
  std::size_t backward = 0;

  template <typename Value>
  void compare(const Value& above, const Value& below) {
    if (above < below) ++forward;
    if (below < above) ++backward;
  }
};

/// One step against the rest, with no rule to support it, is a rewind.
bool plainly_more(std::size_t votes, std::size_t against) {
  return votes >= 2 && votes > 2 * against;
}

void vote_on_states(const Row& above, const Row& below, Votes& votes) {
  const auto one = cdcstate::parse(above.value);
  const auto other = cdcstate::parse(below.value);
  if (!one || !other) return;
  // The empty state has no time, and may have been cleared as well as be the first.
  if (above.value.empty() || below.value.empty()) return;
  votes.compare(one->ts, other->ts);
  votes.compare(continues(*other, *one), continues(*one, *other));
}

void vote_on_runs(const Row& above, const Row& below, Votes& votes) {
  const auto from_above = read_lsn(above.start);
  const auto from_below = read_lsn(below.start);
  const auto to_above = read_lsn(above.value);
  const auto to_below = read_lsn(below.value);
  if (!from_above || !from_below || !to_above || !to_below) return;
  const auto meets = [](cdcstate::Lsn to, cdcstate::Lsn from) {
    return from == to || from == to.next();
  };
  votes.compare(from_above->lsn, from_below->lsn);
  votes.compare(meets(to_below->lsn, from_above->lsn), meets(to_above->lsn, from_below->lsn));
}

bool all_recorded(const std::vector<Row>& rows) {
  return std::ranges::all_of(rows, [](const Row& row) { return row.recorded.has_value(); });
}

/// Exports that overlap hold the same rows twice, and rows of equal time then alternate.
void drop_overlap(std::vector<Row>& rows) {
  std::set<std::pair<std::string_view, std::string_view>> seen;
  std::optional<Ticks> time;
  std::uint16_t file = 0;
  std::erase_if(rows, [&](const Row& row) {
    if (row.recorded != time) {
      seen.clear();
      time = row.recorded;
      file = row.file;
    }
    return !seen.emplace(row.start, row.value).second && row.file != file;
  });
}

void settle(Series& series, bool several_files) {
  std::vector<Row>& rows = series.rows;
  sort_by_recorded_time(rows);
  if (several_files && all_recorded(rows)) drop_overlap(rows);
  const auto repeats = std::ranges::unique(rows, [&](const Row& one, const Row& other) {
    // The same bounds at another time are another attempt, where the same string is no news.
    return one.value == other.value &&
           (!series.is_run_log || (one.start == other.start && one.recorded == other.recorded &&
                                   one.failed == other.failed));
  });
  rows.erase(repeats.begin(), repeats.end());
  if (!series.is_run_log && !rows.front().start.empty() &&
      rows.front().start != rows.front().value) {
    Row replaced = rows.front();
    replaced.value = replaced.start;
    rows.insert(rows.begin(), replaced);
  }
}

}  // namespace

bool runs_newest_first(const Export& source) {
  Votes values;
  Votes times;
  std::unordered_map<std::string_view, const Row*> latest;
  for (const Row& row : source.rows) {
    if (const Row* above = std::exchange(latest[row.name], &row)) {
      times.compare(above->recorded, row.recorded);
      if (above->recorded != row.recorded) continue;
      (source.is_run_log() ? vote_on_runs : vote_on_states)(*above, row, values);
    }
  }
  if (times.forward > times.backward) return false;
  // A descending sort by time may well leave the rows of one time in ascending order.
  if (times.backward > times.forward) return !plainly_more(values.forward, values.backward);
  return plainly_more(values.backward, values.forward);
}

void sort_by_recorded_time(std::vector<Row>& rows) {
  if (!all_recorded(rows) || std::ranges::is_sorted(rows, {}, &Row::recorded)) return;
  // Not stable_sort, for which libstdc++ 12 draws a deprecation warning from clang.
  std::vector<std::pair<Ticks, std::size_t>> keys;
  keys.reserve(rows.size());
  for (const Row& row : rows) keys.emplace_back(*row.recorded, keys.size());
  std::ranges::sort(keys);
  std::vector<Row> sorted;
  sorted.reserve(rows.size());
  for (const auto& [time, index] : keys) sorted.push_back(rows[index]);
  rows = std::move(sorted);
}

std::vector<Series> gather_series(std::span<Export> exports) {
  // Names match in either case, as under SQL Server's default collation.
  using Key = std::pair<std::string_view, bool>;
  const auto before = [](const Key& one, const Key& other) {
    if (same_word(one.first, other.first)) return !one.second && other.second;
    return std::ranges::lexicographical_compare(one.first, other.first, {}, upper, upper);
  };
  std::map<Key, std::vector<Row>, decltype(before)> groups;
  for (std::size_t file = 0; file < exports.size(); ++file) {
    Export& source = exports[file];
    // Nothing says that two files without names hold the same state.
    const std::string_view unnamed =
        exports.size() > 1 ? std::string_view(source.file) : "(unnamed)";
    for (Row row : std::exchange(source.rows, {})) {
      row.file = static_cast<std::uint16_t>(file);
      groups[{row.name.empty() ? unnamed : row.name, source.is_run_log()}].push_back(row);
    }
  }
  std::vector<Series> all;
  all.reserve(groups.size());
  for (auto& [key, rows] : groups) {
    all.push_back({std::string(key.first), key.second, std::move(rows)});
    settle(all.back(), exports.size() > 1);
  }
  return all;
}

}  // namespace lsncheck::diagnose

#include "diagnose/audit/audit.hpp"

#include <fmt/core.h>

#include <utility>

#include "diagnose/audit/journal.hpp"
#include "diagnose/import/transition.hpp"
#include "diagnose/import/words.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace lsncheck::diagnose {
namespace {

constexpr std::string_view no_open_run =
    "no value shows an open run (TFSTART, TFREDO or ILUPDATE), so a run cannot be told from a "
    "skip. If the state was polled, or is stored only after each run, pass --sampled";

FileAudit put_in_order(Export& source, const AuditOptions& options) {
  const bool certain = read_recorded_times(source, options.date_order);
  if (options.since && !certain) {
    throw CannotJudge(source.file +
                      ": --since needs to know whether the dates have the day or the month first; "
                      "pass --date-order dmy or mdy");
  }
  if (options.since && source.is_run_log() && !source.columns.time) {
    throw CannotJudge(source.file +
                      ": --since needs the time of each run; name its column with --time-column");
  }
  const bool reversed = runs_newest_first(source);
  if (reversed) std::ranges::reverse(source.rows);
  if (!certain) {
    sort_by_recorded_time(source.rows);
    for (Row& row : source.rows) row.recorded.reset();
  }
  const Order order = reversed ? Order::reversed : Order::file;
  return {source.file, source.rows.size(), source.columns.time ? Order::recorded_at : order,
          source.columns.name, source.columns.time};
}

/// Whatever recorded one open run would have recorded the others in the same file.
bool records_runs(const Export& source) {
  return source.is_run_log() || std::ranges::any_of(source.rows, [](const Row& row) {
           const auto state = cdcstate::parse(row.value);
           return state && is_open(*state);
         });
}

void select(std::vector<Series>& all, const std::vector<std::string>& names) {
  for (const std::string& wanted : names) {
    const auto is_wanted = [&](const Series& series) { return same_word(series.name, wanted); };
    if (std::ranges::any_of(all, is_wanted)) continue;
    std::string known;
    for (const Series& series : std::span(all).first(std::min<std::size_t>(all.size(), 20))) {
      known += (known.empty() ? "" : ", ") + series.name;
    }
    throw CannotJudge(fmt::format("no state is named {}; the history has {}: {}", excerpt(wanted),
                                  counted(all.size(), "state"), known));
  }
  if (names.empty()) return;
  std::erase_if(all, [&](const Series& series) {
    return std::ranges::none_of(
        names, [&](const std::string& name) { return same_word(name, series.name); });
  });
}

/// An ERROR is worth reporting in any history, and a value that is cut off may be the open run.
bool stands_without_runs(const StateAudit& state) {
  return state.judged || std::ranges::any_of(state.findings.listed, [](const Entry& entry) {
           return entry.kind == EntryKind::error || entry.kind == EntryKind::unreadable;
         });
}

void conclude(Audit& result) {
  if (std::ranges::none_of(result.states, stands_without_runs)) {
    throw CannotJudge(fmt::format("{}: {}", result.files.front().file, no_open_run));
  }
  if (result.sampled) {
    result.caveats.emplace_back("The history is sampled, so skips cannot be ruled out.");
  }
  std::uint64_t earlier = 0;
  std::uint64_t unjudged = 0;
  for (const StateAudit& state : result.states) {
    result.findings += state.findings.count;
    result.notes += state.notes.count;
    earlier += state.findings_before_since;
    if (!state.judged) ++unjudged;
  }
  if (unjudged > 0) {
    result.caveats.push_back(fmt::format("Skips cannot be ruled out for {}: {}.",
                                         counted(unjudged, "state"), no_open_run));
    result.doubts.push_back(result.caveats.back());
  }
  if (earlier > 0) {
    result.caveats.push_back(
        fmt::format("--since leaves out {}.", counted(earlier, "earlier finding")));
  }
}

}  // namespace

std::string_view name(EntryKind kind) {
  constexpr std::array names = {"skip",    "rewind",        "impossible-transition", "unreadable",
                                "error",   "repeated-redo", "stuck-in-ilend",        "rule-variant",
                                "restart", "cut-off",       "shared-bounds"};
  return names.at(std::to_underlying(kind));
}

std::string_view name(Order order) {
  return std::array{"file", "reversed", "recorded-at"}.at(std::to_underlying(order));
}

Verdict verdict_of(const StateAudit& state) {
  if (state.findings.count > 0) return Verdict::fail;
  return state.judged ? Verdict::pass : Verdict::inconclusive;
}

Audit audit(std::vector<Export> exports, const AuditOptions& options) {
  if (exports.empty() || exports.size() > files_max) {
    throw CannotJudge(
        fmt::format("give 1 to {} files, or - for standard input", grouped(files_max)));
  }
  Audit result;
  result.sampled = options.sampled;
  result.since = options.since;
  std::vector<bool> has_runs;
  for (Export& source : exports) {
    if (options.progress) options.progress("ordering " + source.file);
    result.files.push_back(put_in_order(source, options));
    has_runs.push_back(records_runs(source));
  }
  std::vector<Series> all = gather_series(exports);
  select(all, options.states);
  for (const Series& series : all) {
    const bool complete =
        std::ranges::any_of(series.rows, [&](const Row& row) { return has_runs[row.file]; });
    Journal journal(series, exports, options);
    journal.result.judged = complete || options.sampled;
    (series.is_run_log ? audit_runs : audit_states)(series, options.sampled || !complete, journal);
    result.states.push_back(journal.finish());
  }
  conclude(result);
  return result;
}

}  // namespace lsncheck::diagnose

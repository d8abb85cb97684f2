#include "diagnose/audit/journal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "diagnose/explain/sql.hpp"
#include "diagnose/import/lsn_text.hpp"
#include "support/text.hpp"

namespace lsncheck::diagnose {
namespace {

using cdcstate::Lsn;
using cdcstate::Range;

constexpr std::size_t points_wanted = 1000;

/// With no recorded time, a row is old only if its TS is both old and the newest so far: a pasted
/// or edited string may have been stored at any time up to the next one.
std::size_t first_step_since(const Series& series, Ticks since) {
  std::size_t first = 0;
  Ticks newest = 0;
  for (std::size_t step = 0; step < series.rows.size(); ++step) {
    const Row& row = series.rows[step];
    const Ticks time =
        row.recorded ? *row.recorded : cdcstate::parse(row.value).value_or(cdcstate::State()).ts;
    if (time >= since) break;
    if (row.recorded || time > newest) first = step + 1;
    newest = std::max(newest, time);
  }
  return first;
}

void keep_latest(std::vector<Entry>& entries) {
  std::ranges::sort(entries, {}, [](const Entry& entry) {
    return std::tuple(entry.step, entry.kind, entry.range.value_or(Range()).first);
  });
  if (entries.size() > entries_max) entries.erase(entries.begin(), entries.end() - entries_max);
}

}  // namespace

Journal::Journal(const Series& series, std::span<const Export> exports, const AuditOptions& options)
    : result{.name = series.name, .is_run_log = series.is_run_log, .values = series.rows.size()},
      series_(series),
      exports_(exports),
      options_(options),
      first_step_since_(options.since ? first_step_since(series, *options.since) : 0) {}

void Journal::begin_row(std::size_t step, std::optional<Ticks> written) {
  step_ = step;
  const Ticks latest = std::max(times_.empty() ? 0 : times_.back(), written.value_or(0));
  times_.push_back(series_.rows[step].recorded.value_or(latest));
  if (options_.progress && step % 16'384 == 0) {
    options_.progress(fmt::format("auditing {}: {} of {}", series_.name, grouped(step),
                                  counted(series_.rows.size(), "row")));
  }
}

std::string Journal::place(std::size_t step) const {
  const Row& row = series_.rows[step];
  if (row.file == series_.rows[step_].file) return fmt::format("line {}", row.line);
  return fmt::format("{}:{}", exports_[row.file].file, row.line);
}

void Journal::move(Lsn position) {
  result.position = position;
  std::vector<ProgressPoint>& points = result.progress;
  // The last point always shows where things stand, and is kept once it is far enough along.
  const std::size_t stride = series_.rows.size() / points_wanted;
  if (points.size() >= 2 && points.back().step - points[points.size() - 2].step < stride) {
    points.pop_back();
  }
  points.push_back(
      {step_, times_[step_] == 0 ? std::nullopt : std::optional(times_[step_]), position});
}

void Journal::start_at(Lsn position) {
  if (!gaps_.empty()) {
    report_gaps(" A later initial load restored the current rows, but not the changes between.");
  }
  processed_.clear();
  processed_.add({Lsn(), position});
  move(position);
}

void Journal::process_to(Lsn last) {
  if (last <= *position()) return;
  processed_.add({position()->next(), last});
  move(last);
}

void Journal::jump_to(Lsn target, std::string_view cause, Severity severity) {
  if (target > *position()) skip_to(target, cause, severity);
  if (target < *position()) rewind_to(target, cause, severity);
  move(target);
}

bool Journal::would_repeat(Lsn target) const {
  return target < position() && processed_.meets({target.next(), *position()});
}

void Journal::skip_to(Lsn target, std::string_view cause, Severity severity) {
  const Range passed{position()->next(), target};
  if (processed_.missing_bounds(passed)) {
    gaps_.push_back({passed, step_, cause, severity});
  } else {
    report(
        EntryKind::restart, Severity::note,
        fmt::format("The position moves forward over {}, which was processed before.", hex(passed)),
        passed);
  }
}

void Journal::rewind_to(Lsn target, std::string_view cause, Severity severity) {
  while (!gaps_.empty() && gaps_.back().range.last > target) {
    Gap& gap = gaps_.back();
    if (const auto restored =
            processed_.missing_bounds({std::max(gap.range.first, target.next()), gap.range.last})) {
      report(EntryKind::skip, Severity::note,
             fmt::format("{} was passed over, until {} went back before it.", hex(*restored),
                         place(step_)),
             restored, gap.step);
    }
    gap.range.last = target;
    if (gap.range.first > target) gaps_.pop_back();
  }
  const Range again{target.next(), *position()};
  if (would_repeat(target)) {
    report(EntryKind::rewind, severity,
           fmt::format("The position goes back, so {} will be read again: {}.", hex(again), cause),
           again);
  }
}

void Journal::report_gaps(std::string_view remark) {
  for (const Gap& gap : std::exchange(gaps_, {})) {
    for (const Range& part : processed_.missing(gap.range)) {
      report(EntryKind::skip, gap.severity,
             fmt::format("{} was never processed: {}.{}", hex(part), gap.cause, remark), part,
             gap.step);
    }
  }
}

void Journal::report(EntryKind kind, Severity severity, std::string message,
                     std::optional<Range> range, std::optional<std::size_t> step) {
  const std::size_t at = step.value_or(step_);
  if (at < first_step_since_ && severity != Severity::standing) {
    if (severity == Severity::finding) ++result.findings_before_since;
    return;
  }
  const Row& row = series_.rows[at];
  Entries& entries = severity == Severity::note ? result.notes : result.findings;
  ++entries.count;
  entries.listed.push_back({.kind = kind,
                            .message = std::move(message),
                            .range = range,
                            .file = exports_[row.file].file,
                            .line = row.line,
                            .step = at,
                            .time = times_[at] == 0 ? std::nullopt : std::optional(times_[at])});
  if (entries.listed.size() == 2 * entries_max) keep_latest(entries.listed);
}

StateAudit Journal::finish() {
  if (position()) move(*position());  // So that a stall at the end shows as a flat line.

  report_gaps("");
  for (Entries* entries : {&result.findings, &result.notes}) {
    keep_latest(entries->listed);
    for (Entry& entry : entries->listed) {
      if (entry.kind != EntryKind::skip) continue;
      entry.sql = count_changes_sql(options_.capture_instance, *entry.range);
    }
  }
  return std::move(result);
}

}  // namespace lsncheck::diagnose

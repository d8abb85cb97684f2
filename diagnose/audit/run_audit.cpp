// Follows the run log of a hand-written job: a from and a to LSN a row, both inclusive.
#include <fmt/core.h>

#include <utility>

#include "diagnose/audit/journal.hpp"
#include "diagnose/import/lsn_text.hpp"
#include "diagnose/import/words.hpp"
#include "support/text.hpp"

namespace lsncheck::diagnose {
namespace {

using cdcstate::Lsn;

constexpr std::size_t typed_digits_max = 8;

/// What the log as a whole shows of how the job writes it.
struct Habits {
  bool pads = false;           ///< It writes all 20 digits, so that fewer mean a cut.
  bool shares_bounds = false;  ///< A run's from is mostly the last run's to, not the LSN after it.
};

Habits habits_of(const Series& series) {
  Habits habits;
  std::size_t shared = 0;
  std::size_t adjacent = 0;
  std::optional<WrittenLsn> last;
  for (const Row& row : series.rows) {
    const auto from = read_lsn(row.start);
    if (from && last && from->lsn == last->lsn) ++shared;
    if (from && last && from->lsn == last->lsn.next()) ++adjacent;
    last = read_lsn(row.value);
    habits.pads |=
        (from && from->digits > typed_digits_max) || (last && last->digits > typed_digits_max);
  }
  habits.shares_bounds = shared > adjacent;
  return habits;
}

class RunAuditor {
 public:
  RunAuditor(Habits habits, bool sampled, Journal& journal)
      : habits_(habits), sampled_(sampled), journal_(journal) {}

  void take(std::size_t step, const Row& row) {
    journal_.begin_row(step, std::nullopt);
    if (!readable(row.start) || !readable(row.value)) return;
    const std::optional<Lsn> to =
        row.value.empty() ? std::nullopt : std::optional(read_lsn(row.value)->lsn);
    if (row.start.empty()) {
      // A first run may have no lower bound. After it, nothing says where such a run began.
      if (to && journal_.position()) report_unreadable("The run has a to LSN and no from LSN.");
      if (to && !journal_.position() && !row.failed) journal_.start_at(*to);
      return;
    }
    const Lsn from = read_lsn(row.start)->lsn;
    const bool finished = to && !row.failed;
    if (!journal_.position()) journal_.start_at(from.previous());
    if (from != from_ || !attempted_) {
      end_redos(Severity::note);
      begin_run(from);
    } else if (redos_++ == 0) {
      first_redo_ = step;
    }
    from_ = from;
    // A run with nothing to read leaves the next one the same start, which is then no redo.
    attempted_ = !finished || *to > from || (*to == from && !habits_.shares_bounds);
    after_unreadable_ = false;
    if (!finished) return;
    ++journal_.result.runs;
    // A retry that succeeds after known failures ends them. With no status, only a new start does.
    if (std::exchange(last_finished_, step) + 1 != step) end_redos(Severity::note);
    journal_.process_to(*to);
  }

  void end_redos(Severity severity) {
    const std::size_t count = std::exchange(redos_, 0);
    if (count < redos_stuck) return;
    journal_.report(
        EntryKind::repeated_redo, severity,
        fmt::format("The run from {} was redone {} in a row (the threshold is {}). {}", hex(*from_),
                    counted(count, "time"), redos_stuck,
                    severity == Severity::standing ? "It is still so at the end of the log."
                                                   : "That has ended."),
        {}, first_redo_);
  }

 private:
  bool readable(std::string_view cell) {
    const auto written = read_lsn(cell);
    if (cell.empty() || (written && (written->digits == lsn_digits || !habits_.pads))) return true;
    report_unreadable(excerpt(cell) +
                      (written ? " looks cut off: an LSN has 20 digits." : " is not an LSN."));
    return false;
  }

  void report_unreadable(const std::string& cause) {
    journal_.report(EntryKind::unreadable, Severity::finding,
                    cause + " A skip here cannot be ruled out.");
    after_unreadable_ = true;
  }

  void begin_run(Lsn from) {
    const Lsn position = *journal_.position();
    if (habits_.shares_bounds && from == position) {
      if (std::exchange(noted_bounds_, true)) return;
      journal_.report(EntryKind::shared_bounds, Severity::note,
                      "Runs start at the LSN where the last one ended. Unless the job applies "
                      "sys.fn_cdc_increment_lsn, it reads the changes at that LSN twice.",
                      cdcstate::Range{from, from});
    } else if (from.previous() < position) {
      journal_.jump_to(from.previous(), "this run starts inside an earlier one");
    } else if (sampled_ || after_unreadable_) {
      journal_.process_to(from.previous());
    } else {
      journal_.jump_to(from.previous(),
                       "this run starts past the end of the last one that finished");
    }
  }

  Habits habits_;
  bool sampled_;
  Journal& journal_;
  std::optional<Lsn> from_;  ///< Of the last run.
  bool attempted_ = false;   ///< The last run had something to read.
  bool after_unreadable_ = false;
  bool noted_bounds_ = false;
  std::size_t last_finished_ = 0;
  std::size_t redos_ = 0;
  std::size_t first_redo_ = 0;
};

}  // namespace

void audit_runs(const Series& series, bool sampled, Journal& journal) {
  RunAuditor auditor(habits_of(series), sampled, journal);
  for (std::size_t step = 0; step < series.rows.size(); ++step)
    auditor.take(step, series.rows[step]);
  auditor.end_redos(Severity::standing);
}

}  // namespace lsncheck::diagnose

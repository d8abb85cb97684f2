// The record of one audited series: its position, the LSNs that it skipped, and what to report.
#pragma once

#include <span>

#include "diagnose/audit/audit.hpp"
#include "diagnose/audit/coverage.hpp"
#include "diagnose/audit/order.hpp"

namespace lsncheck::diagnose {

enum class Severity : std::uint8_t {
  note,
  finding,
  standing,  ///< A finding that still holds at the end of the history. --since keeps it.
};

class Journal {
 public:
  Journal(const Series& series, std::span<const Export> exports, const AuditOptions& options);

  /// Moves to the next row. `written` is the value's own TS, if it has one.
  void begin_row(std::size_t step, std::optional<Ticks> written);
  std::size_t step() const { return step_; }
  std::optional<cdcstate::Lsn> position() const { return result.position; }
  /// "line 7", or "old.csv:7" if that is not the file of the current row.
  std::string place(std::size_t step) const;

  /// A load has put everything up to `position` in the target, or the history begins there.
  void start_at(cdcstate::Lsn position);
  /// A run has processed everything from the position up to `last`.
  void process_to(cdcstate::Lsn last);
  /// The position moves and nothing is processed: a skip or a rewind. `cause` must be static.
  void jump_to(cdcstate::Lsn target, std::string_view cause, Severity severity = Severity::finding);
  /// Whether going back to `target` would have something processed twice.
  bool would_repeat(cdcstate::Lsn target) const;

  void report(EntryKind kind, Severity severity, std::string message,
              std::optional<cdcstate::Range> range = {}, std::optional<std::size_t> step = {});

  StateAudit finish();

  StateAudit result;

 private:
  /// One jump forward. It is split around what was processed only when it is reported, since a
  /// history may jump back and forth over the same holes any number of times.
  struct Gap {
    cdcstate::Range range;
    std::size_t step;
    std::string_view cause;
    Severity severity;
  };

  void skip_to(cdcstate::Lsn target, std::string_view cause, Severity severity);
  void rewind_to(cdcstate::Lsn target, std::string_view cause, Severity severity);
  void report_gaps(std::string_view remark);
  void move(cdcstate::Lsn position);

  const Series& series_;
  std::span<const Export> exports_;
  const AuditOptions& options_;
  std::size_t step_ = 0;
  std::size_t first_step_since_ = 0;
  std::vector<Ticks> times_;  ///< Of each row so far; 0 where none is known.
  Coverage processed_;
  std::vector<Gap> gaps_;  ///< Ascending. A rewind can still take them back.
};

/// Each judges every row of a series, and leaves the result in the journal.
void audit_states(const Series& series, bool sampled, Journal& journal);
void audit_runs(const Series& series, bool sampled, Journal& journal);

}  // namespace lsncheck::diagnose

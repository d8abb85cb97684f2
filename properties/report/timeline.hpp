// A finding in words, for a reader who has never seen the harness. Text, JSON and HTML share them.
#pragma once

#include <string>
#include <vector>

#include "controllers/engines/finding.hpp"

namespace lsncheck {

struct TimelineRow {
  std::size_t number = 0;
  std::string what;
  std::string result;
  std::string violated;         ///< The properties that fail here.
  bool begins_closing = false;  ///< From here on nothing goes wrong, and the runs are clean.
  const Moment* moment = nullptr;
};

/// The changes and LSNs of one finding, under short names.
class Timeline {
 public:
  /// Borrows all three. With a violation, the moments end there; without, each shows its own.
  Timeline(const Trace& trace, std::span<const Moment> moments, const Violation* violation);
  explicit Timeline(const Finding& finding)
      : Timeline(finding.trace, finding.timeline, &finding.violation) {}

  /// The start and the rows, as lines. The middle of a very long timeline is left out.
  std::string text() const;

  const std::vector<TimelineRow>& rows() const { return rows_; }
  /// Every LSN that the timeline mentions, ascending.
  const std::vector<Lsn>& lsns() const { return lsns_; }
  /// The LSNs of c1, c2 and so on.
  const std::vector<Lsn>& changes() const { return changes_; }

  /// Leaves out the leading digits that all of the timeline's LSNs share.
  std::string short_lsn(Lsn lsn) const;
  /// "log 0x…, max 0x…, min 0x…", or nothing for a finding outside the world.
  std::string start() const;
  /// "lost: c1, c2", where the violation is about changes.
  std::string harm() const;

 private:
  void gather_lsns();
  std::string changes_in(const Span& span, std::size_t most) const;
  std::string state_text(const std::string& state, bool with_position) const;
  std::string answer_text(const Moment& moment) const;
  std::string delivery_text(const Moment& moment) const;
  TimelineRow row_of(const Moment& moment) const;

  const Trace& trace_;
  std::span<const Moment> moments_;
  const Violation* violation_;
  std::vector<Lsn> lsns_;
  std::vector<Lsn> changes_;
  std::size_t shared_digits_ = 0;
  std::vector<TimelineRow> rows_;
};

/// "a crash and cleanup", or "nothing: it happens in ordinary runs".
std::string needs_text(const Finding& finding);

/// The likeliest cause: a hazard where the trace has one, or else the usual mistake.
std::string cause_text(const Finding& finding);

/// "RapidCheck, in case 12; shrunk from 40 events to 3".
std::string origin_text(const Finding& finding);

}  // namespace lsncheck

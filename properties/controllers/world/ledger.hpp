// What the target is owed, and what it may already hold. The ledger records this and the
// invariants read it; neither knows how packages are scheduled.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "controllers/world/key.hpp"
#include "controllers/world/subject.hpp"

namespace lsncheck {

struct Delivery {
  std::size_t changes = 0;
  std::optional<Lsn> first_repeat;  ///< The first change that the target may have held already.
};

struct MarkedChanges {
  std::size_t changes = 0;   ///< How many a mark newly covers.
  std::optional<Span> lost;  ///< From the first to the last of those that never arrived.
};

/// An operation's cost depends on the changes that it touches, not on the length of the trace.
class Ledger {
 public:
  /// The last LSN dealt with; absent until the first load, reset or marked range.
  const std::optional<Lsn>& done() const { return done_; }
  /// The end of the last range marked since the latest load or reset.
  const std::optional<Lsn>& marked_end() const { return marked_end_; }

  /// Whether cleanup may have removed what the controller needs, so that it is right to stop.
  bool history_gone(Lsn min) const;
  /// The first change that the target is still owed, once `done` is known.
  std::optional<Lsn> first_owed() const;
  /// Whether the latest change has arrived in a range that was not flagged as reprocessing.
  bool latest_arrived_unflagged() const;

  /// `maybe_copied` is for a commit during an active load, which leaves it owed and possibly held.
  void commit(Lsn lsn, bool maybe_copied);
  void cleanup() { cleaned_since_start_ = true; }
  void begin_load();
  void finish_load(Lsn done) { done_ = done; }
  void reset(const Readings& readings);

  /// Delivers the changes of a readable range, or only their first half, rounded up.
  Delivery deliver(const Range& range, bool halfway);

  /// Records a stored mark. A change that it finds lost is no longer owed, so it is reported once.
  MarkedChanges mark(const std::optional<Range>& range);

  /// Adds all that the ledger's future depends on, given that nothing below `min` can be read.
  void add_to(Key& key, Lsn min) const;

 private:
  struct Change {
    Lsn lsn;
    std::uint32_t held_in_epoch;
    bool arrived;
    bool arrived_unflagged;
  };

  std::size_t count_below(Lsn lsn) const;
  bool is_held(std::size_t i) const { return i < copied_ || changes_[i].held_in_epoch == epoch_; }
  bool is_owed(std::size_t i) const { return i >= settled_ && !changes_[i].arrived; }
  void restart();

  std::vector<Change> changes_;  ///< Ascending.
  std::size_t settled_ = 0;      ///< The first so many are not owed.
  std::size_t copied_ = 0;       ///< The first so many are held because a load copied them.
  std::uint32_t epoch_ = 1;      ///< Moving it on forgets every delivery at once.
  std::optional<Lsn> done_;
  std::optional<Lsn> marked_end_;
  bool cleaned_since_start_ = false;  ///< Since the latest load began, reset, or trace start.
};

}  // namespace lsncheck

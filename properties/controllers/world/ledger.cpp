#include "controllers/world/ledger.hpp"

#include <algorithm>

#include "support/errors.hpp"

namespace lsncheck {

bool Ledger::history_gone(Lsn min) const {
  return (done_ && min > *done_ + 1) || (!marked_end_ && cleaned_since_start_);
}

std::optional<Lsn> Ledger::first_owed() const {
  for (std::size_t i = settled_; done_ && i < changes_.size(); ++i) {
    if (is_owed(i)) return changes_[i].lsn;
  }
  return std::nullopt;
}

bool Ledger::latest_arrived_unflagged() const {
  assert_that(!changes_.empty(), "a change has been committed");
  return changes_.back().arrived_unflagged;
}

void Ledger::commit(Lsn lsn, bool maybe_copied) {
  assert_that(changes_.empty() || changes_.back().lsn < lsn, "changes commit in order");
  changes_.push_back({lsn, maybe_copied ? epoch_ : 0, false, false});
}

void Ledger::begin_load() {
  restart();
  done_.reset();
  settled_ = copied_ = changes_.size();
}

void Ledger::reset(const Readings& readings) {
  restart();
  const Lsn before_min = readings.min == 0 ? 0 : readings.min - 1;
  done_ = std::max({done_.value_or(0), readings.max.value_or(0), before_min});
  settled_ = std::max(settled_, count_below(*done_ + 1));
  copied_ = 0;
}

Delivery Ledger::deliver(const Range& range, bool halfway) {
  assert_that(range.from <= range.to, "only a readable range is delivered");
  const std::size_t first = count_below(range.from);
  Delivery delivery{count_below(range.to + 1) - first};
  if (halfway) delivery.changes -= delivery.changes / 2;
  for (std::size_t i = first; i < first + delivery.changes; ++i) {
    Change& change = changes_[i];
    if (is_held(i) && !delivery.first_repeat) delivery.first_repeat = change.lsn;
    change.held_in_epoch = epoch_;
    change.arrived = true;
    change.arrived_unflagged |= !range.reprocessing;
  }
  return delivery;
}

MarkedChanges Ledger::mark(const std::optional<Range>& range) {
  if (range) {
    if (!done_) settled_ = count_below(range->from);
    done_ = marked_end_ = range->to;
  }
  MarkedChanges marked;
  for (; done_ && settled_ < changes_.size() && changes_[settled_].lsn <= *done_; ++settled_) {
    ++marked.changes;
    if (!is_owed(settled_)) continue;
    const Lsn lsn = changes_[settled_].lsn;
    marked.lost = Span{marked.lost ? marked.lost->from : lsn, lsn};
  }
  return marked;
}

void Ledger::add_to(Key& key, Lsn min) const {
  key.add(done_, marked_end_, !marked_end_ && cleaned_since_start_);
  for (std::size_t i = 0; i < changes_.size(); ++i) {
    const bool readable = changes_[i].lsn >= min;
    if (readable || is_owed(i)) key.add(true, changes_[i].lsn, is_owed(i), readable && is_held(i));
  }
  key.add(false);
}

std::size_t Ledger::count_below(Lsn lsn) const {
  const auto end = std::ranges::lower_bound(changes_, lsn, {}, &Change::lsn);
  return static_cast<std::size_t>(end - changes_.begin());
}

void Ledger::restart() {
  ++epoch_;
  marked_end_.reset();
  cleaned_since_start_ = false;
}

}  // namespace lsncheck

// A SQL Server database with CDC enabled, as far as a controller can tell.
#pragma once

#include <vector>

#include "controllers/trace/trace.hpp"
#include "controllers/world/key.hpp"

namespace lsncheck {

class Source {
 public:
  explicit Source(const Readings& start) : readings_(start) {}

  const Readings& readings() const { return readings_; }

  /// Commits that capture has yet to reach.
  std::size_t uncaptured() const { return records_.size() - captured_; }
  /// Captured records that cleanup could still move `min` to.
  std::size_t cleanable() const { return captured_ - cleaned_; }

  /// Whether the change functions would accept these bounds, rather than raise error 313.
  bool can_read(const Span& range) const;

  /// For events of the source and the clock.
  bool applies(const Event& event) const;
  void apply(const Event& event);

  /// Adds all that the source's future depends on.
  void add_to(Key& key) const;

 private:
  Readings readings_;
  std::vector<Lsn> records_;  ///< Commits and heartbeats, ascending.
  std::size_t captured_ = 0;  ///< How many of them are at or below `max`.
  std::size_t cleaned_ = 0;   ///< How many of them are at or below `min`, and captured.
};

}  // namespace lsncheck

// Which LSNs have been processed, so that a jump is reported with exactly the LSNs that it skips.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "cdcstate/cdcstate.hpp"

namespace lsncheck::diagnose {

class Coverage {
 public:
  void add(cdcstate::Range range);
  void clear() { last_by_first_.clear(); }

  /// The parts of a range that were never added, ascending.
  std::vector<cdcstate::Range> missing(const cdcstate::Range& range) const;
  /// From the first to the last LSN of a range that was never added, without visiting those
  /// between.
  std::optional<cdcstate::Range> missing_bounds(cdcstate::Range range) const;
  /// Whether any part of a range was added.
  bool meets(const cdcstate::Range& range) const;

 private:
  std::map<cdcstate::Lsn, cdcstate::Lsn> last_by_first_;  ///< No two overlap or touch.
};

}  // namespace lsncheck::diagnose

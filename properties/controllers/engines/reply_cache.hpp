// Asks a subject each distinct request of a search once.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>

#include "controllers/checks/agreement.hpp"
#include "controllers/engines/fingerprint.hpp"

namespace lsncheck {

class ReplyCache {
 public:
  /// Most LSNs that it is asked about lie close to `near`.
  ReplyCache(const Subjects& subjects, Counters& counters, Lsn near);

  const Reply& to(const Request& request, Observations& seen);

  /// About how much memory it holds.
  std::uint64_t bytes() const;

 private:
  const Reply& ask(const Request& request, Observations& seen);

  Subject& subject_;
  Counters& counters_;
  Agreement agreement_;
  Key key_;
  boost::unordered_flat_map<Fingerprint, const Reply*, Fingerprint::Hash> known_;
  std::deque<Reply> replies_;
  std::uint64_t held_bytes_ = 0;
};

}  // namespace lsncheck

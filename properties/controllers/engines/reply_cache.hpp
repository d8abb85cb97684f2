// Asks a subject each distinct request of a search once.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>

#include "controllers/checks/agreement.hpp"
#include "controllers/engines/fingerprint.hpp"

namespace lsncheck {

/// A world never reads the string that it stores. So it is given a short token for each, which is
/// quicker to copy and to hash. The empty string is its own token.
class ReplyCache {
 public:
  /// Most LSNs that it is asked about lie close to `near`.
  ReplyCache(const Subjects& subjects, Counters& counters, Lsn near);

  /// The request's state is a token, and so is the reply's.
  const Reply& to(const Request& request, Observations& seen);

  /// About how much memory it holds.
  std::uint64_t bytes() const;

 private:
  const Reply& ask(Request request, Observations& seen);
  std::string token_of(std::string state);

  Subject& subject_;
  Counters& counters_;
  Agreement agreement_;
  Key key_;
  boost::unordered_flat_map<Fingerprint, const Reply*, Fingerprint::Hash> known_;
  std::deque<Reply> replies_;
  std::deque<std::string> states_;  ///< A token is an index into these, in decimal.
  boost::unordered_flat_map<std::string_view, std::size_t> indexes_;
  std::uint64_t held_bytes_ = 0;
};

}  // namespace lsncheck

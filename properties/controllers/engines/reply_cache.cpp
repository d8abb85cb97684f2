#include "controllers/engines/reply_cache.hpp"

namespace lsncheck {

ReplyCache::ReplyCache(const Subjects& subjects, Counters& counters, Lsn near)
    : subject_(*subjects.subject),
      counters_(counters),
      agreement_(subjects, counters),
      key_(near) {}

const Reply& ReplyCache::to(const Request& request, Observations& seen) {
  key_.clear();
  key_.add(request.operation, request.readings, request.lsn, request.range);
  key_.add_text(request.state);
  const auto [place, is_new] = known_.try_emplace(Fingerprint(key_));
  if (is_new) place->second = &ask(request, seen);
  return *place->second;
}

std::uint64_t ReplyCache::bytes() const { return bytes_of(known_) + held_bytes_; }

const Reply& ReplyCache::ask(const Request& request, Observations& seen) {
  Reply reply;
  subject_.step(request, reply);
  ++counters_.steps;
  agreement_.check(request, reply, seen);
  held_bytes_ +=
      sizeof reply + reply.state.capacity() + (reply.error ? reply.error->capacity() : 0);
  // The world reads neither the warnings nor the rule.
  return replies_.emplace_back(std::move(reply.state), reply.range, std::move(reply.error));
}

}  // namespace lsncheck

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

std::uint64_t ReplyCache::bytes() const {
  return bytes_of(known_) + bytes_of(indexes_) + held_bytes_;
}

const Reply& ReplyCache::ask(Request request, Observations& seen) {
  if (!request.state.empty()) request.state = states_[std::stoul(std::string(request.state))];
  Reply reply;
  subject_.step(request, reply);
  ++counters_.steps;
  agreement_.check(request, reply, seen);
  held_bytes_ += sizeof reply + (reply.error ? reply.error->capacity() : 0);
  // The world reads neither the warnings nor the rule.
  return replies_.emplace_back(token_of(std::move(reply.state)), reply.range,
                               std::move(reply.error));
}

std::string ReplyCache::token_of(std::string state) {
  if (state.empty()) return state;
  auto found = indexes_.find(state);
  if (found == indexes_.end()) {
    held_bytes_ += sizeof(std::string) + state.capacity();
    const std::string& kept = states_.emplace_back(std::move(state));
    found = indexes_.emplace(kept, states_.size() - 1).first;
  }
  return std::to_string(found->second);
}

}  // namespace lsncheck

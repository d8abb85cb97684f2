#include "controllers/world/source.hpp"

#include <algorithm>

namespace lsncheck {
namespace {

std::size_t at_most(std::int32_t count, std::size_t available) {
  return count == 0 ? available : std::min(static_cast<std::size_t>(count), available);
}

}  // namespace

bool Source::can_read(const Span& range) const {
  return readings_.max && readings_.min <= range.from && range.from <= range.to &&
         range.to <= *readings_.max;
}

bool Source::applies(const Event& event) const {
  if (writes_log(event.action)) {
    const Lsn lsn = destination(event, readings_.log);
    const bool fits = lsn == readings_.log + 1 || (lsn > readings_.log && lsn <= log_ceiling);
    return fits && (event.action != Action::heartbeat || uncaptured() == 0);
  }
  if (event.action == Action::capture) return uncaptured() > 0;
  if (event.action == Action::cleanup) return cleanable() > 0;
  return true;
}

void Source::apply(const Event& event) {
  if (writes_log(event.action)) {
    readings_.log = destination(event, readings_.log);
    if (event.action != Action::activity) records_.push_back(readings_.log);
  }
  if (event.action == Action::heartbeat || event.action == Action::capture) {
    captured_ += at_most(event.count, uncaptured());
    readings_.max = records_[captured_ - 1];
    // The first record may lie exactly at `min`, where cleanup would have nothing to do.
    if (cleaned_ == 0 && records_.front() == readings_.min) cleaned_ = 1;
  } else if (event.action == Action::cleanup) {
    cleaned_ += at_most(event.count, cleanable());
    readings_.min = records_[cleaned_ - 1];
  } else if (event.action == Action::clock) {
    readings_.now =
        std::clamp<Time>(readings_.now + event.milliseconds * ticks_per_millisecond, 0, time_max);
  }
}

void Source::add_to(Key& key) const {
  key.add(readings_, static_cast<std::uint32_t>(records_.size() - cleaned_));
  for (std::size_t i = cleaned_; i < records_.size(); ++i) key.add(records_[i]);
}

}  // namespace lsncheck

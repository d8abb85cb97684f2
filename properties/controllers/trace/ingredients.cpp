#include "controllers/trace/ingredients.hpp"

#include <algorithm>

namespace lsncheck {
namespace {

constexpr Lsn small_stride = 3;
// The closing phase adds up to 15 records, and must not carry out of the low byte either.
constexpr Lsn small_log_end = 0xF0;

void make_small(Trace& trace) {
  Readings& start = trace.start;
  Lsn log = start.log;
  if (start.log > small_log) {
    const auto lowered = [&](Lsn lsn) {
      return small_log + 1 - std::min(start.log + 1 - lsn, small_stride + 1);
    };
    const bool fresh = start.fresh();
    start.min = lowered(start.min);
    if (start.max) start.max = fresh ? std::min(lowered(*start.max), start.min - 1) : small_log;
    start.log = small_log;
  }
  Lsn small_end = start.log;
  std::vector<Event> kept;
  for (Event event : trace.events) {
    if (writes_log(event.action)) {
      const Lsn next = std::max(destination(event, log), log + 1);
      event.stride = Stride::by;
      event.amount = std::min(next - log, small_stride);
      log = next;
      small_end += event.amount;
      if (small_end > small_log_end) continue;
    }
    kept.push_back(event);
  }
  trace.events = std::move(kept);
}

void capture_at_once(std::vector<Event>& events) {
  std::vector<Event> prompt;
  for (std::size_t i = 0; i < events.size(); ++i) {
    prompt.push_back(events[i]);
    const bool captured = i + 1 < events.size() && events[i + 1].action == Action::capture;
    if (events[i].action == Action::commit && !captured) prompt.push_back({Action::capture});
  }
  events = std::move(prompt);
}

}  // namespace

Trace without(Trace trace, Set<Ingredient> unwanted) {
  if (unwanted.empty()) return trace;
  std::erase_if(trace.events, [&](const Event& event) {
    return (event.action == Action::cleanup && unwanted.contains(Ingredient::cleanup)) ||
           (event.action == Action::reset && unwanted.contains(Ingredient::reset)) ||
           (event.action == Action::clock && unwanted.contains(Ingredient::clock)) ||
           (event.action == Action::crash && unwanted.contains(Ingredient::crash));
  });
  if (unwanted.contains(Ingredient::crash)) {
    for (Event& event : trace.events) event.crashes = false;
  }
  if (unwanted.contains(Ingredient::clock)) trace.start.now = Readings{}.now;
  if (unwanted.contains(Ingredient::lag)) capture_at_once(trace.events);
  if (unwanted.contains(Ingredient::large_lsn)) make_small(trace);
  if (unwanted.contains(Ingredient::fresh_source) && trace.start.fresh()) {
    trace.start.max = trace.start.log;
    trace.start.min = std::min(trace.start.min, trace.start.log);
  }
  return trace;
}

Set<Ingredient> ingredients_of(const Trace& trace) {
  Set<Ingredient> held;
  for (const Ingredient ingredient : all_of<Ingredient>()) {
    if (without(trace, {ingredient}) != trace) held.insert(ingredient);
  }
  return held;
}

}  // namespace lsncheck

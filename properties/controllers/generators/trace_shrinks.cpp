#include "controllers/generators/shrinks.hpp"

#include <rapidcheck/shrinkable/Create.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "controllers/trace/ingredients.hpp"
#include "controllers/world/source.hpp"
#include "core/calendar.hpp"

namespace lsncheck {
namespace {

using Traces = std::vector<Trace>;

// Proposers whose output grows with the square of a trace wait until it is this short.
constexpr std::size_t short_trace = 14;

template <typename Change>
void propose(Traces& traces, Trace trace, Change change) {
  change(trace);
  traces.push_back(std::move(trace));
}

template <typename Sequence>
void erase_run(Sequence& sequence, std::size_t at, std::size_t size) {
  const auto first = sequence.begin() + static_cast<std::ptrdiff_t>(at);
  sequence.erase(first, first + static_cast<std::ptrdiff_t>(std::min(size, sequence.size() - at)));
}

/// Cuts out runs of events, of halving length.
void propose_cuts(Traces& traces, const Trace& trace) {
  const std::size_t length = trace.events.size();
  for (std::size_t size = length; size > 0; size = size > 4 ? size / 2 : size - 1) {
    const std::size_t stride = length <= 2 * short_trace ? 1 : size;
    // A very long trace loses its large runs first, and its small ones once it is shorter.
    for (std::size_t at = 0; at < length && length / size <= 256; at += stride) {
      propose(traces, trace, [&](Trace& cut) { erase_run(cut.events, at, size); });
    }
  }
}

/// The same trace with each record at a fixed LSN, so that removing one does not move the rest.
Trace pinned(Trace trace) {
  Source source(trace.start);
  for (Event& event : trace.events) {
    if (belongs_to_package(event.action) || !source.applies(event)) continue;
    source.apply(event);
    if (writes_log(event.action)) {
      event = {.action = event.action, .stride = Stride::at, .amount = source.readings().log};
    }
  }
  return trace;
}

/// Moves the start to `log`, keeping max and min at their distances from it.
void move_start(Readings& start, Lsn log) {
  log = std::max(log, small_log);
  const auto moved = [&](Lsn lsn, Lsn least) {
    return std::max(lsn + log, start.log + least) - start.log;
  };
  start.min = moved(start.min, least_min);
  if (start.max) start.max = moved(*start.max, least_min - 1);
  start.log = log;
}

Traces cut_events(const Trace& trace) {
  Traces traces;
  propose_cuts(traces, trace);
  if (const Trace fixed = pinned(trace); fixed != trace) propose_cuts(traces, fixed);
  return traces;
}

Traces drop_ingredients(const Trace& trace) {
  Traces traces;
  for (const Ingredient ingredient : all_of<Ingredient>()) {
    traces.push_back(without(trace, {ingredient}));
  }
  for (const Hazard hazard : trace.hazards.values()) {
    propose(traces, trace, [&](Trace& safer) { safer.hazards.erase(hazard); });
  }
  return traces;
}

Traces plain_values(const Trace& trace) {
  Traces traces;
  propose(traces, trace, [](Trace& plain) { plain.start.now = Readings{}.now; });
  propose(traces, trace,
          [](Trace& plain) { plain.start.min = std::max(plain.start.log, least_min); });
  propose(traces, trace, [](Trace& plain) { move_start(plain.start, small_log); });
  for (unsigned bits = 8; bits < 80; bits += 8) {
    propose(traces, trace,
            [&](Trace& low) { move_start(low.start, low.start.log & low_ones(bits)); });
  }
  for (std::size_t i = 0; i < trace.events.size() && i < 4 * short_trace; ++i) {
    const Event& event = trace.events[i];
    const auto replace = [&](const Event& with) {
      propose(traces, trace, [&](Trace& plain) { plain.events[i] = with; });
    };
    if (i > 0) {
      propose(traces, trace,
              [&](Trace& plain) { std::swap(plain.events[i - 1], plain.events[i]); });
    }
    if (event.crashes) replace({.action = Action::crash, .second_run = event.second_run});
    for (const Event& simpler : shrinks_of(event)) replace(simpler);
  }
  return traces;
}

/// Starts at or just below an LSN that the trace reaches, or a boundary that it may have jumped,
/// and drops the way there.
Traces start_later(const Trace& trace) {
  if (trace.events.size() > short_trace) return {};
  std::vector<Lsn> places{trace.start.log};
  const Trace fixed = pinned(trace);
  for (const Event& event : fixed.events) {
    if (event.stride == Stride::at) places.push_back(event.amount);
  }
  // The closing phase writes up to three records before it turns to a busy source.
  for (int i = 0; i < 3; ++i) places.push_back(places.back() + 1);
  for (const unsigned bits : {7U, 8U, 15U, 16U, 31U, 32U, 47U, 48U, 63U, 64U, 79U})
    places.push_back(low_ones(bits));
  Trace dense = trace;
  for (Event& event : dense.events) {
    if (writes_log(event.action)) event = {event.action};
  }
  Traces traces;
  for (std::size_t dropped = dense.events.size() + 1; dropped-- > 0;) {
    for (const Lsn place : places) {
      for (Lsn below = 0; below < 4 && below <= place; ++below) {
        propose(traces, dense, [&](Trace& later) {
          erase_run(later.events, 0, dropped);
          move_start(later.start, place - below);
        });
      }
    }
  }
  return traces;
}

/// Removes one event and changes or removes another, as where a heartbeat can stand for a commit
/// and its capture, or a reset for a load.
Traces merge_events(const Trace& trace) {
  Traces traces;
  for (std::size_t gone = 0; gone < trace.events.size() && trace.size() <= short_trace; ++gone) {
    Trace shorter = trace;
    erase_run(shorter.events, gone, 1);
    for (std::size_t i = 0; i < shorter.events.size(); ++i) {
      propose(traces, shorter, [&](Trace& merged) { erase_run(merged.events, i, 1); });
      if (can_crash_within(shorter.events[i].action)) {
        propose(traces, shorter, [&](Trace& merged) { merged.events[i].crashes = true; });
      }
      for (const Action action :
           {Action::heartbeat, Action::commit, Action::activity, Action::reset}) {
        propose(traces, shorter, [&](Trace& merged) {
          Event& event = merged.events[i];
          if (!writes_log(event.action) || !writes_log(action)) event = {};
          event.action = action;
        });
      }
    }
  }
  return traces;
}

/// A step and a codec are pure functions, so one call or one string is always enough.
Traces single_out(const Trace& trace) {
  Traces traces;
  if (trace.size() < 2) return traces;
  for (const Call& call : trace.calls) traces.push_back({.calls = {call}});
  for (const Text& text : trace.texts) traces.push_back({.texts = {text}});
  return traces;
}

Traces plain_input(const Trace& trace) {
  Traces traces;
  if (trace.size() != 1) return traces;
  for (const Call& call : trace.calls) {
    for (const Call& simpler : shrinks_of(call)) traces.push_back({.calls = {simpler}});
  }
  for (const Text& text : trace.texts) {
    for (const Text& simpler : shrinks_of(text)) traces.push_back({.texts = {simpler}});
  }
  return traces;
}

/// Removes all events of one kind, or all but the last few. A streak has too many to cut one by
/// one.
Traces thin_out(const Trace& trace) {
  Traces traces;
  if (trace.events.size() <= 4 * short_trace) return traces;
  for (const Action action : all_of<Action>()) {
    const auto is_of_kind = [&](const Event& event) { return event.action == action; };
    const auto count = std::ranges::count_if(trace.events, is_of_kind);
    for (const std::ptrdiff_t kept : {0, 1, 2}) {
      if (count <= kept) break;
      propose(traces, trace, [&](Trace& thin) {
        auto seen = count;
        std::erase_if(thin.events,
                      [&](const Event& event) { return is_of_kind(event) && seen-- > kept; });
      });
    }
  }
  return traces;
}

auto complexity(const Trace& trace) {
  std::size_t oddities = 0;
  Lsn strides = 0;
  std::int64_t waits = 0;
  for (const Event& event : trace.events) {
    oddities +=
        std::size_t{event.crashes} + std::size_t{event.second_run} + std::size_t{event.count != 0};
    strides += event.stride == Stride::by ? event.amount : lsn_max;
    waits += std::abs(event.milliseconds);
  }
  const Readings& start = trace.start;
  return std::tuple(trace.size(), trace.hazards.values().size(),
                    ingredients_of(trace).values().size(), oddities, start.log, strides,
                    start.min != start.log, start.now != Readings{}.now, waits);
}

/// A strict, well-founded order: shorter first, then plainer.
bool is_simpler(const Trace& a, const Trace& b) {
  if (a.size() != b.size()) return a.size() < b.size();
  // A single call or string is changed only by `plain_input`, whose changes are all simpler.
  return a.runs_world() ? complexity(a) < complexity(b) : a.calls != b.calls || a.texts != b.texts;
}

/// Each proposes traces near the one given, not all of which need be simpler. The cheap ones that
/// cut most come first.
constexpr std::array proposers = {single_out,       plain_input,  cut_events,  thin_out,
                                  drop_ingredients, plain_values, start_later, merge_events};

bool stays_in_server_years(const Trace& trace) {
  Time now = trace.start.now;
  return now == clamp_to_server_years(now) &&
         std::ranges::all_of(trace.events, [&](const Event& event) {
           now += event.milliseconds * ticks_per_millisecond;
           return now == clamp_to_server_years(now);
         });
}

/// One of a proposer's proposals.
struct Place {
  std::size_t proposer = 0;
  std::size_t index = 0;
};

rc::Shrinkable<Trace> tree_of(Trace trace, Set<Ingredient> unwanted, std::optional<Place> origin);

/// The shrinks of one trace, made as they are asked for. Those after `origin`, the place that gave
/// this trace, come first: the ones before it have just been tried on its parent.
class ShrinkSequence {
 public:
  ShrinkSequence(Trace trace, Set<Ingredient> unwanted, std::optional<Place> origin)
      : trace_(std::move(trace)), unwanted_(unwanted), origin_(origin) {}

  rc::Maybe<rc::Shrinkable<Trace>> operator()() {
    for (;;) {
      while (place_.index < proposals_.size()) {
        const Place place = place_;
        Trace& proposal = proposals_[place_.index++];
        if (is_usable(proposal)) return tree_of(std::move(proposal), unwanted_, place);
      }
      if (!origin_ && next_proposer_ == proposers.size()) return rc::Nothing;
      place_ = origin_ ? *std::exchange(origin_, std::nullopt) : Place{next_proposer_++};
      proposals_ = proposers.at(place_.proposer)(trace_);
    }
  }

 private:
  bool is_usable(const Trace& proposal) const {
    return is_valid_start(proposal.start) && (!on_a_server_ || stays_in_server_years(proposal)) &&
           proposal.runs_world() == trace_.runs_world() && is_simpler(proposal, trace_) &&
           without(proposal, unwanted_) == proposal;
  }

  Trace trace_;
  bool on_a_server_ = stays_in_server_years(trace_);
  Set<Ingredient> unwanted_;
  std::optional<Place> origin_;
  std::size_t next_proposer_ = 0;
  Place place_;
  Traces proposals_;
};

rc::Shrinkable<Trace> tree_of(Trace trace, Set<Ingredient> unwanted, std::optional<Place> origin) {
  return rc::shrinkable::shrink(rc::fn::constant(std::move(trace)), [=](Trace value) {
    return rc::makeSeq<ShrinkSequence>(std::move(value), unwanted, origin);
  });
}

}  // namespace

rc::Shrinkable<Trace> shrink_tree(Trace trace, Set<Ingredient> unwanted) {
  return tree_of(std::move(trace), unwanted, std::nullopt);
}

}  // namespace lsncheck

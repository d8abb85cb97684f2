#include "controllers/engines/explorer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>
#include <chrono>
#include <deque>

#include "controllers/engines/fingerprint.hpp"
#include "controllers/engines/moves.hpp"
#include "controllers/engines/reply_cache.hpp"
#include "controllers/world/closing.hpp"
#include "support/errors.hpp"
#include "support/interrupt.hpp"
#include "support/text.hpp"

namespace lsncheck {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::uint32_t expansions_between_limit_checks = 16;

/// What the searches from every start have in common.
struct Shared {
  const Setting& setting;
  const Subjects& subjects;
  const SearchOptions& options;
  Exploration& exploration;
  std::vector<Failure>& failures;
  Counters& counters;
  std::vector<Event> moves = search_moves(options.bounds.records, setting.unwanted);
  Clock::time_point began = Clock::now();
  std::uint64_t steps_before = counters.steps;
};

/// The search from one start. It keeps no world but those on the path to the one it is expanding:
/// any other is its parent and a move, and neighbours in the queue share most of their path.
class Search {
 public:
  Search(Shared& shared, const Readings& start)
      : shared_(shared),
        start_(start),
        replies_(shared.subjects, shared.counters, start.log),
        seen_(shared.counters.tally),
        path_{{0, World(start, shared.subjects.subject->capabilities(), shared.setting.hazards)}},
        key_(start.log),
        successors_(shared.moves.size(), {{}, first_world(), fingerprint(first_world())}) {}

  Ending run() {
    World first = first_world();
    arrive(first, fingerprint(first), {});
    for (std::uint32_t node = 0, level_end = 1; node < nodes_.size(); ++node) {
      if (node == level_end) {
        level_end = static_cast<std::uint32_t>(nodes_.size());
        ++depth_;
      }
      if (!shared_.options.sought.empty() && !shared_.failures.empty() &&
          shared_.failures.front().trace.size() <= depth_ + 1) {
        return Ending::finding;
      }
      if (node % expansions_between_limit_checks == 0) {
        if (const auto limit = limit_reached()) return *limit;
      }
      if (depth_ == shared_.options.bounds.depth) return Ending::depth;
      expand(node);
    }
    return Ending::complete;
  }

 private:
  struct Node {
    std::uint32_t parent = 0;
    std::uint32_t move = 0;
  };

  struct Successor {
    Node way;
    World world;
    Fingerprint print;
    bool is_known = false;
  };

  const World& first_world() const { return path_.front().second; }

  void apply(World& world, const Event& event) {
    if (operation_of(event.action)) {
      world.answer(event, replies_.to(world.request(event), seen_), seen_);
    } else {
      world.apply(event, seen_);
    }
  }

  const World& restore(std::uint32_t node, std::size_t depth) {
    if (depth == path_.size()) path_.emplace_back(0, first_world());
    auto& [held, world] = path_[depth];
    if (held != node) {
      world = restore(nodes_[node].parent, depth - 1);
      apply(world, shared_.moves[nodes_[node].move]);
      held = node;
    }
    return world;
  }

  void expand(std::uint32_t node) {
    const World& world = restore(node, depth_);
    const bool log_is_full =
        world.source().readings().log - start_.log >= shared_.options.bounds.records;
    std::size_t count = 0;
    for (std::uint32_t i = 0; i < shared_.moves.size(); ++i) {
      const Event& move = shared_.moves[i];
      if ((log_is_full && writes_log(move.action)) ||
          !is_worth_trying(move, world, shared_.setting.unwanted)) {
        continue;
      }
      Successor& next = successors_[count++];
      next.way = {node, i};
      next.world = world;
      apply(next.world, move);
      next.print = fingerprint(next.world);
      report_violations(next.way);
    }
    // Each lookup misses the cache. Made one after another, their waits overlap.
    const auto successors = std::span(successors_).first(count);
    for (Successor& next : successors) next.is_known = visited_.contains(next.print);
    for (Successor& next : successors) {
      if (!next.is_known) arrive(next.world, next.print, next.way);
    }
  }

  /// Takes in a world that `way` leads to, or which is the start, and uses it up.
  void arrive(World& world, Fingerprint print, std::optional<Node> way) {
    if (!visited_.insert(print).second) return;
    nodes_.push_back(way.value_or(Node{}));
    ++shared_.exploration.worlds;
    shared_.exploration.deepest = std::max(shared_.exploration.deepest, way ? depth_ + 1 : 0);
    close(world, print);
    report_violations(way);
  }

  /// Runs the closing phase, unless an equal world has been through it.
  void close(World& world, Fingerprint print) {
    if (Closing::settle(world)) {
      while (const auto event = Closing::settle(world)) apply(world, *event);
      print = fingerprint(world);
    }
    if (!closed_.insert(print).second) return;
    Closing closing;
    while (const auto event = closing.next(world, seen_)) apply(world, *event);
  }

  Fingerprint fingerprint(const World& world) {
    key_.clear();
    world.add_to(key_);
    return Fingerprint(key_);
  }

  void report_violations(std::optional<Node> way) {
    for (; reported_ < seen_.violations().size(); ++reported_) {
      report(seen_.violations()[reported_], way);
    }
  }

  void report(const Violation& violation, std::optional<Node> way) {
    const Set<Property> sought = shared_.options.sought;
    if (!sought.empty() && !sought.contains(violation.property)) return;
    Failure failure{
        violation, {start_, shared_.setting.hazards}, "explorer", shared_.exploration.worlds};
    std::vector<Event>& events = failure.trace.events;
    for (; way; way = way->parent == 0 ? std::nullopt : std::optional(nodes_[way->parent])) {
      events.insert(events.begin(), shared_.moves[way->move]);
    }
    const auto rival = std::ranges::find_if(shared_.failures, [&](const Failure& other) {
      return !sought.empty() || other.violation.property == violation.property;
    });
    if (rival == shared_.failures.end()) {
      shared_.failures.push_back(std::move(failure));
    } else if (events.size() < rival->trace.size()) {
      *rival = std::move(failure);
    }
  }

  std::optional<Ending> limit_reached() const {
    const SearchOptions& options = shared_.options;
    Exploration& exploration = shared_.exploration;
    exploration.steps = shared_.counters.steps - shared_.steps_before;
    if (exploration.worlds % 64 == 0) {
      shared_.setting.show_progress(fmt::format("exploring: start {} of {}, depth {}, {} worlds",
                                                exploration.starts_finished + 1, exploration.starts,
                                                depth_, grouped(exploration.worlds)));
    }
    const auto spent =
        std::chrono::duration_cast<std::chrono::seconds>(Clock::now() - shared_.began);
    const std::uint64_t bytes = bytes_of(visited_) + bytes_of(closed_) + replies_.bytes() +
                                nodes_.size() * (sizeof(Node) + 1);
    if (interrupts() > 0) return Ending::interrupt;
    if (exploration.steps >= options.steps_max) return Ending::steps;
    if (static_cast<std::uint64_t>(spent.count()) >= options.seconds_max) return Ending::time;
    if (bytes >= options.bytes_max || nodes_.size() > UINT32_MAX / 2) return Ending::memory;
    return std::nullopt;
  }

  Shared& shared_;
  Readings start_;
  ReplyCache replies_;
  Observations seen_;
  std::deque<std::pair<std::uint32_t, World>> path_;  ///< By depth: a node and its world.
  std::deque<Node> nodes_;                            ///< In the order found, which is the queue.
  boost::unordered_flat_set<Fingerprint, Fingerprint::Hash> visited_;
  boost::unordered_flat_set<Fingerprint, Fingerprint::Hash> closed_;
  Key key_;
  std::vector<Successor> successors_;  ///< Room for each move, kept so that its storage is reused.
  unsigned depth_ = 0;
  std::size_t reported_ = 0;
};

/// A subject that refuses all that it is asked, or a search with no room for a mistake, breaks no
/// invariant and has shown nothing.
void doubt_if_untested(const Tally& tally, Outcome& outcome) {
  if (tally.tested[index_of(Property::valid_range)] == 0) {
    outcome.doubts.emplace_back("no range was ever yielded");
  }
  for (const Condition package : {Condition::active_load, Condition::snapshot_load,
                                  Condition::quiet_load, Condition::reset}) {
    if (is_reachable(package, outcome.capabilities, outcome.unwanted) &&
        tally.conditions[index_of(package)] == 0) {
      outcome.doubts.push_back(
          fmt::format("no {} ever finished, though the controller offers it", name_of(package)));
    }
  }
  // The closing phase has neither of these, so only the search's own events can reach them.
  for (const Condition least : {Condition::capture_during_run, Condition::crash_before_delivery}) {
    if (is_reachable(least, outcome.capabilities, outcome.unwanted) &&
        tally.conditions[index_of(least)] == 0) {
      outcome.doubts.push_back(
          fmt::format("the search is too small to reach {}, where {}; raise --records or --depth",
                      name_of(least), entry_of(least).meaning));
    }
  }
}

}  // namespace

void search(const Setting& setting, const Subjects& subjects, const SearchOptions& options,
            Exploration& exploration, std::vector<Failure>& failures, Counters& counters) {
  const std::vector<Readings> starts = search_starts(setting.unwanted);
  Shared shared{setting, subjects, options, exploration, failures, counters};
  // Until the last start is finished, the search must not read as complete.
  exploration = {.bounds = options.bounds, .ending = Ending::broken, .starts = starts.size()};
  Ending overall = Ending::complete;
  for (const Readings& start : starts) {
    const Ending ending = Search(shared, start).run();
    if (ending != Ending::complete) overall = ending;
    if (ending != Ending::complete && ending != Ending::depth && ending != Ending::finding) break;
    ++exploration.starts_finished;
  }
  exploration.ending = overall;
  exploration.steps = counters.steps - shared.steps_before;
}

Outcome run_explorer(const Setting& setting, const SearchOptions& options) {
  const Subjects subjects = setting.make_subjects();
  Outcome outcome(setting, subjects);
  Exploration& exploration = outcome.exploration.emplace();
  std::vector<Failure> failures;
  Counters counters;
  try {
    search(setting, subjects, options, exploration, failures, counters);
  } catch (const CannotJudge& error) {
    outcome.error = error.what();
  }
  if (exploration.ending != Ending::complete && exploration.ending != Ending::depth) {
    outcome.doubts.push_back(fmt::format("the search is {}", entry_of(exploration.ending).meaning));
  }
  if (!outcome.error) doubt_if_untested(counters.tally, outcome);
  outcome.add_counters(counters);
  outcome.add_findings(failures, setting);
  return outcome;
}

}  // namespace lsncheck

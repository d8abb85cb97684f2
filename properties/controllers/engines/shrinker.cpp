#include "controllers/engines/shrinker.hpp"

#include <algorithm>

#include "controllers/generators/simpler.hpp"
#include "support/interrupt.hpp"

namespace lsncheck {
namespace {

// Asking an outside controller about this many at once costs little more than asking about one.
constexpr std::size_t proposals_at_once = 8;

class Shrinker {
 public:
  Shrinker(Property property, const Subjects& subjects, Set<Ingredient> unwanted,
           std::uint64_t budget)
      : property_(property), subjects_(subjects), unwanted_(unwanted), budget_(budget) {}

  /// Takes every improvement that one proposer offers. True if there was any.
  bool improve(Trace& best, Proposer proposer) {
    bool improved = false;
    // After a success the search goes on from the same place: what came before it failed to help.
    for (std::size_t place = 0; std::optional<Trace> better = search(best, proposer, place);) {
      std::swap(best, *better);
      improved = true;
    }
    return improved;
  }

 private:
  bool may_go_on() const { return spent_.steps + spent_.strings < budget_ && interrupts() < 2; }

  std::optional<Trace> search(const Trace& best, Proposer proposer, std::size_t& place) {
    if (!may_go_on()) return std::nullopt;
    std::vector<Trace> traces = proposer(best);
    std::erase_if(traces, [&](const Trace& trace) {
      return !is_valid_start(trace.start) || trace.runs_world() != best.runs_world() ||
             !is_simpler(trace, best) || without(trace, unwanted_) != trace;
    });
    const std::size_t batch = std::min(subjects_.subject->batch_size(), proposals_at_once);
    while (place < traces.size() && may_go_on()) {
      const auto tried = std::span(traces).subspan(place, std::min(batch, traces.size() - place));
      for (const CaseResult& result : judge_all(tried, subjects_, spent_)) {
        if (result.find(property_) != nullptr) return std::move(traces[place]);
        ++place;
      }
    }
    return std::nullopt;
  }

  Property property_;
  const Subjects& subjects_;
  Set<Ingredient> unwanted_;
  std::uint64_t budget_;
  Counters spent_;
};

}  // namespace

Trace shrink(Trace trace, Property property, const Subjects& subjects, Set<Ingredient> unwanted,
             std::uint64_t budget) {
  Shrinker shrinker(property, subjects, unwanted, budget);
  const std::vector<Proposer>& all = proposers();
  for (bool improved = true; improved;) {
    improved =
        std::ranges::any_of(all, [&](Proposer each) { return shrinker.improve(trace, each); });
  }
  return trace;
}

}  // namespace lsncheck

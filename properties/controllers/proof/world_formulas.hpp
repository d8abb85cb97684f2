// The world of docs/world.md as formulas, with no hazard and a controller that offers every
// operation. world_formulas_test.cpp compares them with the real World.
//
// They keep no list of records, so here capture and cleanup may also stop between two records.
// Nor do they keep the ledger's changes or the clock, which the proved properties do not read.
#pragma once

#include <array>
#include <vector>

#include "controllers/proof/rules.hpp"
#include "controllers/trace/trace.hpp"

namespace lsncheck::proof {

/// Where the package stands: the step that it took last.
enum class Stage : std::uint8_t { idle, copying_live, copied_snapshot, copied_quiet, opened, read };

}  // namespace lsncheck::proof

template <>
struct lsncheck::Registry<lsncheck::proof::Stage> {
  static constexpr auto entries = std::to_array<RegistryEntry>({
      {"idle", "no package is running"},
      {"copying-live", "an active load has begun"},
      {"copied-snapshot", "a snapshot load waits for its mark"},
      {"copied-quiet", "a quiet load waits for its mark"},
      {"opened", "an update run has its range"},
      {"read", "an update run has delivered its range"},
  });
};

namespace lsncheck::proof {

inline constexpr std::array proved_properties = {
    Property::no_missed_range, Property::no_repeated_range, Property::valid_range};

/// Every action but `clock` and those that need a hazard.
std::vector<Action> covered_actions();

struct SourceTerms {
  Term log = absent();
  Term max = absent();
  Term min = absent();
  Term last_uncaptured = absent();  ///< The latest commit, until capture reaches it.

  Members members() {
    return {{"log", &log}, {"max", &max}, {"min", &min}, {"last-uncaptured", &last_uncaptured}};
  }
};

struct PackageTerms {
  Term stage = code(Stage::idle);
  Term load_lsn = absent();  ///< `log` when an active load or a snapshot load began.
  RangeTerms range;

  Members members() {
    return joined({{"stage", &stage}, {"load-lsn", &load_lsn}}, range.members());
  }
};

struct WorldTerms {
  SourceTerms source;
  StateTerms stored;
  PackageTerms package;
  Term done = absent();
  Term marked_end = absent();
  Term started = truth(false);  ///< A load or a reset has finished.
  Term load_unfinished = truth(false);

  Term waits_for_load() const { return load_unfinished || !started; }
  Members members();
};

struct EventTerms {
  Term action = no_code();
  Term crashes = truth(false);  ///< Before the string is stored, or halfway through a delivery.
  Term target = absent();       ///< Where an event of the source moves `log`, `max` or `min`.

  Members members() { return {{"event", &action}, {"crashes", &crashes}, {"target", &target}}; }
};

/// One of the proved properties, at one event.
struct Judgement {
  Term tested;  ///< A range is yielded, and there is something to compare it with.
  Term violated;
};

struct StepTerms {
  Term enabled;  ///< The other members mean something only where this holds.
  WorldTerms after;
  RangeTerms yielded;
  std::array<Judgement, proved_properties.size()> judgements;

  Term violates_any() const;
  Members members();
};

/// Nothing has run, and the source is fresh or capture is caught up.
Term is_start(const WorldTerms& world);
Term is_fresh(const SourceTerms& source);

StepTerms step_of(const WorldTerms& world, const EventTerms& event, const Rules& rules);

}  // namespace lsncheck::proof

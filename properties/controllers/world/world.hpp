// Schedules packages (loads, resets and update runs) over one source, ledger and stored string.
//
// The world never calls a subject: it says what to ask and is told the answer. So many worlds can
// share one batch of requests, and a copy of a world can go on independently.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "controllers/world/ledger.hpp"
#include "controllers/world/observations.hpp"
#include "controllers/world/source.hpp"

namespace lsncheck {

/// What an event did that the source's readings do not show.
struct Effect {
  std::optional<Range> read;  ///< The range that a delivery tried to read.
  bool read_failed = false;
  std::size_t delivered = 0;
};

class World {
 public:
  World(const Readings& start, const Capabilities& capabilities, Set<Hazard> hazards);

  /// Whether the event can happen now. The rest of this interface takes only events that can.
  bool applies(const Event& event) const;

  /// What an event that has an operation asks. The request borrows from the world.
  Request request(const Event& event) const;
  /// Applies an event that has an operation, given the subject's answer.
  void answer(const Event& event, const Reply& reply, Observations& seen);
  /// Applies an event that has none.
  Effect apply(const Event& event, Observations& seen);

  /// The next step of a package that is running, if it meets no fault.
  std::optional<Event> next_clean_step() const;
  /// Whether update runs wait for a load.
  bool waits_for_load() const {
    return load_unfinished_ || (capabilities_.has_load() && !started_);
  }
  /// How often an update run was refused, or failed its read, with history gone.
  std::uint32_t justified_stops() const { return justified_stops_; }

  const Capabilities& capabilities() const { return capabilities_; }
  const Source& source() const { return source_; }
  const Ledger& ledger() const { return ledger_; }

  /// Two worlds that add the same bytes behave alike from then on.
  void add_to(Key& key) const;

 private:
  /// Where a package stands: the step that it took last.
  enum class Stage : std::uint8_t {
    idle,
    copying_live,
    copied_snapshot,
    copied_quiet,
    opened,
    read
  };

  struct Package {
    Stage stage = Stage::idle;
    Lsn load_lsn = 0;
    std::optional<Range> range;
    std::optional<std::string> unstored;  ///< Its own string, under manual persistence.
    bool reloads = false;                 ///< This load began after a range was marked.
    bool saw_commit = false;              ///< A change has committed since it began.
  };

  Package& package_of(const Event& event) { return packages_[event.second_run ? 1 : 0]; }
  const Package& package_of(const Event& event) const {
    return packages_[event.second_run ? 1 : 0];
  }
  bool all_idle() const;
  bool package_step_applies(const Event& event) const;

  void apply_to_source(const Event& event, Observations& seen);
  void begin_load(Stage stage);
  void finish_load(const Package& package, Observations& seen);
  void store_reset(Observations& seen);
  Effect deliver(const Event& event, Observations& seen);
  void crash(Package& package, Observations& seen);
  void count_stop();

  Capabilities capabilities_;
  Set<Hazard> hazards_;
  Source source_;
  Ledger ledger_;
  std::string stored_;
  std::array<Package, 2> packages_;  ///< The second is used only by concurrent runs.
  bool started_ = false;             ///< A load or a reset has finished.
  bool load_unfinished_ = false;
  std::uint32_t justified_stops_ = 0;
  RunHistory runs_;
};

}  // namespace lsncheck

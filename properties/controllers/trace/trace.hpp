// A test case, made before it runs. Any subsequence of a trace's events is a trace too, because an
// event that does not apply is skipped.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "controllers/trace/event.hpp"
#include "controllers/trace/hazard.hpp"
#include "controllers/trace/property.hpp"
#include "core/lsn.hpp"
#include "core/time.hpp"

namespace lsncheck {

/// What the source and the clock report at one moment.
struct Readings {
  Lsn log = 0x10;
  std::optional<Lsn> max = 0x10;
  Lsn min = 0x10;
  Time now = 639'079'488'000'000'000;  // 2026-03-01T08:00:00

  /// Whether CDC was only just enabled, so that nothing can be read yet.
  bool fresh() const { return !max || *max < min; }
  bool operator==(const Readings&) const = default;
};

/// The least `min` that an engine starts from, which leaves room for a `max` below it. SQL Server
/// gives an LSN of zero only for a wrong capture instance, so a controller may well refuse that.
inline constexpr Lsn least_min = 2;

/// Whether a world can start so: capture is caught up, or has not begun.
inline bool is_valid_start(const Readings& start) {
  return start.log <= log_ceiling && start.min <= start.log + 1 &&
         (start.fresh() || start.max == start.log);
}

/// One step outside any package: any operation, from any string, with any source values.
struct Call {
  Operation operation = Operation::get_processing_range;
  std::string state;
  Readings readings;
  std::optional<Lsn> lsn;

  bool operator==(const Call&) const = default;
};

/// Bytes for the codecs, with the canonical string that they must give where that is known.
struct Text {
  std::string bytes;
  std::optional<std::string> canonical;

  bool operator==(const Text&) const = default;
};

/// What the subject must answer to one event.
struct Expectation {
  enum class Kind : std::uint8_t { state, range, no_range, refusal };

  std::size_t event = 0;  ///< An index into the trace's events.
  Kind kind = Kind::state;
  std::string state_name;
  Span range;
  bool reprocessing = false;

  bool operator==(const Expectation&) const = default;
};

struct Trace {
  Readings start;
  Set<Hazard> hazards;
  std::vector<Event> events;
  std::vector<Call> calls;
  std::vector<Text> texts;
  std::vector<Expectation> expectations;
  Set<Property> expected_violations;

  /// A trace with nothing in it still runs the world's closing phase; one of only calls and texts
  /// does not.
  bool runs_world() const { return !events.empty() || (calls.empty() && texts.empty()); }
  std::size_t size() const { return events.size() + calls.size() + texts.size(); }
  bool operator==(const Trace&) const = default;
};

}  // namespace lsncheck

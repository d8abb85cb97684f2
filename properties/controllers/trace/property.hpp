// Everything that a verdict can name as violated.
#pragma once

#include <array>

#include "core/registry.hpp"

namespace lsncheck {

enum class Property : std::uint8_t {
  no_missed_range,
  no_missed_change,
  no_repeated_range,
  valid_range,
  duplicates_flagged,
  no_false_alarm,
  recovers,
  agreement,
  codec_agreement,
  round_trip,
  canonical_form,
  safe_prefix,
  expectation,
  reader_check,
};

struct PropertyEntry {
  std::string_view name;
  std::string_view meaning;
  std::string_view likely_cause;
  std::string_view cause_with_cleanup;  ///< Added for a finding that takes cleanup.
};

template <>
struct Registry<Property> {
  static constexpr auto entries = std::to_array<PropertyEntry>({
      {"no-missed-range", "a range starts no later than just after the last LSN processed",
       "The stored position ran ahead of what was read. Store the end of the range that was "
       "delivered, and only once it is marked.",
       "After cleanup, stop loudly and never jump to min."},
      {"no-missed-change", "every change up to a stored mark has reached the target",
       "The position passed a change that no range delivered. Look at where the first range "
       "starts, and at any step that stores an LSN other than the end of the range read."},
      {"no-repeated-range", "a range starts after the end of the last range marked",
       "Ranges include both ends, so the next one starts at the last LSN processed plus one. Look "
       "also for an increment that drops a carry, and a position cut short in storage."},
      {"valid-range", "a range has from <= to <= max",
       "SQL Server answers such a range with error 313. Yield no range where nothing is new, end "
       "at max rather than at the log's end, and compare LSNs as unsigned 80-bit numbers."},
      {"duplicates-flagged", "a change that the target may hold arrives only as reprocessing",
       "A range that overlaps an unfinished run or an initial load was not flagged. Record that a "
       "range is open before it is read, and keep the flag on until the load's end is passed."},
      {"no-false-alarm", "no update run is refused or fails its read while its history is there",
       "The controller refused a run that it could have served, or asked for LSNs that the source "
       "does not offer.",
       "A position of min minus one is still good; look at the retention check first."},
      {"recovers", "clean runs deliver all that is owed, and runs and loads work on a busy source",
       "The controller stalls, or has moved past what is owed. It may take a range of one LSN for "
       "empty, never leave its reprocessing phase, be stuck in a state that a crash left, or "
       "wait for a source that never rests."},
      {"agreement", "each step gives what the reference model gives",
       "The step departs from the rule named. Where that rule is inferred or our own choice, the "
       "difference may be deliberate."},
      {"codec-agreement", "any bytes are read and written as the reference codec does",
       "The reader accepts, refuses or decodes this string differently from the grammar."},
      {"round-trip", "a state that is written and read back is the same state",
       "The writer drops or alters a component, or the reader does."},
      {"canonical-form", "every spelling of a state is written back in its one canonical form",
       "The reader misreads this spelling, or the writer departs from the canonical form."},
      {"safe-prefix", "no cut-off canonical string is read as other LSNs",
       "The reader accepts a string that ends before its timestamp."},
      {"expectation", "a trace's expect lines hold",
       "The behaviour that this trace records has changed."},
      {"reader-check", "lsncheck's own readers refuse any bytes with a cause, or read them rightly",
       "A mistake in lsncheck's reader of traces, of the protocol or of histories."},
  });
};

/// The name under the JSON key "property", where a released name must stay.
constexpr std::string_view released_name(std::string_view name) {
  return name == name_of(Property::reader_check) ? name_of(Property::round_trip) : name;
}

/// The properties that need no model, and so can judge any controller.
inline constexpr Set<Property> invariants = {
    Property::no_missed_range, Property::no_missed_change,   Property::no_repeated_range,
    Property::valid_range,     Property::duplicates_flagged, Property::no_false_alarm,
    Property::recovers};

inline constexpr Set<Property> codec_properties = {Property::codec_agreement, Property::round_trip,
                                                   Property::canonical_form, Property::safe_prefix};

}  // namespace lsncheck

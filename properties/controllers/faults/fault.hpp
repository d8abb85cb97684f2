// Mistakes that are planted on purpose, to measure what the gate would catch.
#pragma once

#include <array>

#include "core/registry.hpp"

namespace lsncheck {

enum class Fault : std::uint8_t {
  store_on_open,
  resume_after_partial,
  idle_range_inverted,
  start_at_last,
  lsn_in_64_bits,
  high_bytes_damaged,
  jump_to_min,
  retention_off_by_one,
  null_max_at_load,
  null_max_at_reset,
  load_below_min,
  reset_below_min,
  start_from_lagging_max,
  mark_rereads_max,
  mark_keeps_position,
  carry_dropped_8,
  carry_dropped_16,
  carry_dropped_48,
  carry_dropped_64,
  compare_signed,
  compare_signed_low,
  compare_signed_middle,
  compare_signed_last,
  compare_signed_bytes,
  compare_little_endian,
  compare_mixed_case,
  single_lsn_empty,
  range_ends_at_log,
  snapshot_lsn_ignored,
  load_end_from_max,
  first_range_from_ir_end,
  update_always_done,
  update_never_done,
  update_unflagged,
  redo_unflagged,
  redo_moves_cs,
  waits_for_quiet_log,
  busy_load_refused,
  old_snapshot_refused,
  gives_up_after_20,
  skips_every_50th,
  idle_streak_skips,
  minutes_gap_skips,
  repeated_hour_skips,
  error_drops_position,
  unexpected_accepted,
  gap_warning_dropped,
  hex_accepts_colon,
  hex_accepts_g,
  every_century_leaps,
  short_fraction_unscaled,
  er_cut_at_slash,
  er_left_open,
  ts_optional,
  read_past_end,
};

enum class FaultKind : std::uint8_t { harmful, conformance, codec, memory };

template <>
struct Registry<FaultKind> {
  static constexpr auto entries = std::to_array<RegistryEntry>({
      {"harmful", "loses, repeats or stalls a change, so the invariants alone must catch it"},
      {"conformance", "harms no disciplined pipeline, so only agreement can catch it"},
      {"codec", "misreads or miswrites a string"},
      {"memory", "gives right answers, so only a sanitized fuzz target can catch it"},
  });
};

struct FaultEntry {
  std::string_view name;
  std::string_view meaning;
  FaultKind kind;
  /// A public report of this kind of mistake in a real CDC consumer. Without one it is synthetic.
  std::string_view report;
};

template <>
struct Registry<Fault> {
  using enum FaultKind;
  static constexpr auto entries = std::to_array<FaultEntry>({
      {"store-on-open", "the position is stored when the range opens, before delivery", harmful,
       "katasec/dstream commit 7b8d770"},
      {"resume-after-partial", "a restart resumes after a range that was only partly delivered",
       harmful, "debezium/debezium PR 781"},
      {"idle-range-inverted", "an idle source yields from > to", harmful,
       "quixio/quix-samples PR 696"},
      {"start-at-last", "a range starts at the last LSN processed, not after it", harmful,
       "wintersrd/pipelinewise-tap-mssql issue 64"},
      {"lsn-in-64-bits", "a stored LSN keeps only its low 64 bits", harmful,
       "DAXGRID/mssql-cdc PR 41"},
      {"high-bytes-damaged", "bytes of 0x80 and more are damaged in storage", harmful,
       "redpanda-data/connect PR 4644"},
      {"jump-to-min", "a position below min silently jumps to min", harmful,
       "proposed in streamsets/datacollector PR 133"},
      {"retention-off-by-one", "a position of min-1 is refused as lost", harmful,
       "debezium/debezium commit 814f90ee65"},
      {"null-max-at-load", "a NULL max is stored as a load's start", harmful,
       "debezium/debezium commit c6a1ff596f"},
      {"null-max-at-reset", "a NULL max is stored by a reset", harmful,
       "debezium/debezium commit c6a1ff596f"},
      {"load-below-min", "a load starts from max while that is below min", harmful,
       "MaterializeInc/materialize PR 33202"},
      {"reset-below-min", "a reset takes max while that is below min", harmful,
       "MaterializeInc/materialize PR 33202"},
      {"start-from-lagging-max", "MarkCdcStart takes the lagging max, so copied rows come again",
       harmful, "datazip-inc/olake PR 843"},
      {"mark-rereads-max", "the mark reads max again in place of CE", harmful},
      {"mark-keeps-position", "the mark leaves CS where it was", harmful},
      {"carry-dropped-8", "the increment does not carry out of the low byte", harmful},
      {"carry-dropped-16", "the increment does not carry out of the last part", harmful},
      {"carry-dropped-48", "the increment does not carry out of the middle part", harmful},
      {"carry-dropped-64", "the increment does not carry out of the low 64 bits", harmful},
      {"compare-signed", "LSNs compare as signed 80-bit numbers", harmful},
      {"compare-signed-low", "the low 64 bits of LSNs compare as signed", harmful},
      {"compare-signed-middle", "the middle part of LSNs compares as signed", harmful},
      {"compare-signed-last", "the last part of LSNs compares as signed", harmful},
      {"compare-signed-bytes", "each byte of LSNs compares as signed", harmful},
      {"compare-little-endian", "LSNs compare from their last byte", harmful},
      {"compare-mixed-case", "LSNs compare as text, one side in lower case", harmful},
      {"single-lsn-empty", "a range of exactly one LSN counts as empty", harmful},
      {"range-ends-at-log", "a range ends at the log's end in place of max", harmful},
      {"snapshot-lsn-ignored", "MarkCdcStart ignores the LSN that it is given", harmful},
      {"load-end-from-max", "a load's end is taken from the lagging max", harmful},
      {"first-range-from-ir-end", "the first range starts at IR's end", harmful},
      {"update-always-done", "ILUPDATE always ends in TFEND", harmful},
      {"update-never-done", "ILUPDATE never ends in TFEND", harmful},
      {"update-unflagged", "ILUPDATE is not flagged as reprocessing", harmful},
      {"redo-unflagged", "a redo loses the reprocessing flag", harmful},
      {"redo-moves-cs", "a redo moves CS to the start of its range", harmful},
      {"waits-for-quiet-log", "nothing is read while log is above max", harmful},
      {"busy-load-refused", "a load is refused if the log moved while it ran", harmful},
      {"old-snapshot-refused", "a snapshot below log is refused", harmful},
      {"gives-up-after-20", "a range is passed over once 20 runs have failed on it", harmful},
      {"skips-every-50th", "every 50th marked run is followed by one that starts from max",
       harmful},
      {"idle-streak-skips", "after 40 idle runs in a row, the next starts from max", harmful},
      {"minutes-gap-skips", "a run 10 to 50 minutes after the last starts from max", harmful},
      {"repeated-hour-skips",
       "a run starts from max if the local clock has gone back since the last", harmful},
      {"error-drops-position", "ERROR does not keep the position", conformance},
      {"unexpected-accepted", "an operation out of turn is accepted", conformance},
      {"gap-warning-dropped", "a retention gap gives no warning", conformance},
      {"hex-accepts-colon", "the digit check lets ':' through", codec},
      {"hex-accepts-g", "the digit check lets 'G' through", codec},
      {"every-century-leaps", "every fourth year is a leap year, 2100 too", codec},
      {"short-fraction-unscaled", "a short fraction is read as ticks", codec},
      {"er-cut-at-slash", "ER's text ends at its first '/'", codec},
      {"er-left-open", "no '/' is written after ER's text", codec},
      {"ts-optional", "a string that is cut off before TS is accepted", codec},
      {"read-past-end", "the reader looks one byte past the end of its input", memory},
  });
};

/// Whether the fault lies in the reader or writer of strings, and not in the machine.
constexpr bool is_in_codec(Fault fault) {
  return entry_of(fault).kind == FaultKind::codec || entry_of(fault).kind == FaultKind::memory;
}

}  // namespace lsncheck

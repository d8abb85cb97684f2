// The reference state machine. Read machine.cpp beside the rule table of docs/state-machine.md.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/state.hpp"

namespace lsncheck::model {

enum class Operation {
  mark_initial_load_start,
  mark_initial_load_end,
  mark_cdc_start,
  reset_cdc_state,
  get_processing_range,
  mark_processed_range,
};

struct Rule {
  std::string_view name;
  std::string_view evidence;
};

/// Every rule, in the order in which they are tried.
inline constexpr std::array<Rule, 15> rules = {{
    {"load-start", "documented from INITIAL, ILSTART and ERROR; otherwise inferred"},
    {"cdc-start", "documented from INITIAL; otherwise inferred"},
    {"reset", "CS is documented; the state's name is inferred"},
    {"bad-state", "documented"},
    {"load-end", "documented; the value is inferred"},
    {"load-end-only", "documented; the values are our own choice"},
    {"update-open", "documented; the values are inferred"},
    {"update-redo", "documented; keeping CE is inferred"},
    {"update-done", "documented; the test against IR's end is inferred"},
    {"update-partial", "documented"},
    {"feed-open", "documented"},
    {"feed-redo", "documented; keeping CE is inferred"},
    {"feed-done", "documented"},
    {"stay-error", "documented that updates stop; otherwise our own choice"},
    {"unexpected", "documented that the state becomes ERROR; otherwise our own choice"},
}};

inline constexpr std::array<std::string_view, 3> refusals = {"bad-state", "no-max-lsn",
                                                             "unexpected-operation"};
inline constexpr std::array<std::string_view, 3> warnings = {"unfinished-run", "retention-gap",
                                                             "ahead-of-log"};

/// An operation, with what the source and the clock report.
struct Call {
  Operation operation;
  Lsn log;
  std::optional<Lsn> max;
  Lsn min;
  Ticks now;
  std::optional<Lsn> lsn;  ///< The snapshot's LSN, for MarkCdcStart.
};

struct Range {
  Lsn from;
  Lsn to;
  bool reprocessing;
};

struct Outcome {
  std::string_view rule;
  std::string state;
  std::optional<std::string_view> refusal;
  std::optional<Range> range;
  std::vector<std::string_view> warnings;
};

/// Applies the first rule that fits: `step("", {Operation::mark_cdc_start, ...}).state` is TFEND.
Outcome step(std::string_view stored, const Call& call);

}  // namespace lsncheck::model

// The world against scripted answers, so that each invariant is seen to fail where it must, and to
// hold just beside that.
#include "controllers/world/world.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "controllers/trace/text_form.hpp"
#include "controllers/world/closing.hpp"

namespace lsncheck {
namespace {

constexpr Capabilities watermark{false, false, false, false};
const Reply nothing;
const Reply refusal{.error = "no"};

Reply range(Lsn from, Lsn to, bool reprocessing = false) {
  return {.range = Range{{from, to}, reprocessing}};
}

/// A world that starts with log, max and min at 0x10.
class Script {
 public:
  explicit Script(Capabilities capabilities = {}) : world(Readings{}, capabilities, {}) {}

  /// Plays events, given with semicolons between them. Every call among them gets `reply`.
  Script& play(std::string lines, const Reply& reply = nothing) {
    std::ranges::replace(lines, ';', '\n');
    const Trace trace = read_trace("lsncheck-trace 1\n" + lines).value();
    for (const Event& event : trace.events) {
      EXPECT_TRUE(world.applies(event)) << event_text(event);
      apply(event, reply);
    }
    return *this;
  }

  /// Runs the closing phase, in which every update run gets `reply`.
  Script& close(const Reply& reply) {
    Closing closing;
    while (const auto event = closing.next(world, seen)) apply(*event, reply);
    return *this;
  }

  std::string violated() const {
    Set<Property> properties;
    for (const Violation& violation : seen.violations()) properties.insert(violation.property);
    return properties.joined(" ");
  }

  Tally tally;
  Observations seen{tally};
  World world;

 private:
  void apply(const Event& event, const Reply& reply) {
    if (operation_of(event.action)) {
      world.answer(event, reply, seen);
    } else {
      world.apply(event, seen);
    }
  }
};

const std::string two_changes = "snapshot; cdc-start; commit; commit; capture";
const std::string run = "open; deliver; mark";

TEST(Invariants, ARangeMayNotStartPastDone) {
  EXPECT_EQ(Script().play(two_changes).play(run, range(0x11, 0x12)).violated(), "");
  Script late;
  EXPECT_EQ(late.play(two_changes).play(run, range(0x12, 0x12)).violated(),
            "no-missed-range no-missed-change");
  EXPECT_EQ(late.seen.violations().at(0).span, (Span{0x11, 0x11}));
}

TEST(Invariants, AMarkedRangeMayNotComeAgain) {
  Script script(watermark);
  script.play("commit; commit; capture").play(run, range(0x11, 0x11));
  EXPECT_EQ(script.play("open; crash", range(0x12, 0x12)).violated(), "");
  EXPECT_EQ(script.play("open", range(0x11, 0x12)).violated(), "no-repeated-range");
}

TEST(Invariants, ARangeMustBeReadable) {
  EXPECT_EQ(Script(watermark).play("open", range(0x11, 0x10)).violated(), "valid-range");
  EXPECT_EQ(Script(watermark).play("commit; open", range(0x10, 0x11)).violated(), "valid-range");
  EXPECT_EQ(Script(watermark).play("open; deliver", range(0xF, 0x10)).violated(), "no-false-alarm");
}

TEST(Invariants, WhatMayBeHeldMustBeFlagged) {
  const auto after_half = [](const Reply& redo, Capabilities capabilities = {}) {
    Script script(capabilities);
    script.play(two_changes).play("open; deliver crash-halfway", range(0x11, 0x12));
    return script.play("open; deliver", redo).violated();
  };
  EXPECT_EQ(after_half(range(0x11, 0x12)), "duplicates-flagged");
  EXPECT_EQ(after_half(range(0x11, 0x12, true)), "");
  EXPECT_EQ(after_half(range(0x11, 0x12), {.flags_reprocessing = false}), "");
  EXPECT_EQ(
      Script().play("load-start; commit; capture; load-end; " + run, range(0x11, 0x11)).violated(),
      "duplicates-flagged");
  EXPECT_EQ(
      Script().play("snapshot; commit; capture; cdc-start; " + run, range(0x11, 0x11)).violated(),
      "");
}

TEST(Invariants, AnUnstoredMarkMovesNothing) {
  Script script;
  script.play(two_changes).play("open; deliver; mark crash-before-store", range(0x11, 0x11));
  EXPECT_EQ(script.play("open", range(0x12, 0x12)).violated(), "no-missed-range");
}

TEST(Invariants, AResetWaivesOnlyWhatWasCaptured) {
  const std::string reset = "snapshot; cdc-start; commit; capture; commit; reset; commit; capture";
  EXPECT_EQ(Script().play(reset).play(run, range(0x12, 0x13)).violated(), "");
  EXPECT_EQ(Script().play(reset).play(run, range(0x13, 0x13)).violated(),
            "no-missed-range no-missed-change");
}

TEST(Invariants, StoppingIsRightOnlyWhereHistoryIsGone) {
  const auto after_cleanup = [](const std::string& cleanup) {
    Script script(watermark);
    script.play(run, range(0x10, 0x10)).play("commit; commit; capture; " + cleanup);
    return script.close(refusal).violated();
  };
  EXPECT_EQ(after_cleanup("cleanup 1"), "no-false-alarm recovers");
  EXPECT_EQ(after_cleanup("cleanup 2"), "");
}

TEST(Closing, AnIdleOrRefusingSubjectDoesNotRecover) {
  EXPECT_EQ(Script(watermark).close(nothing).violated(), "recovers");
  EXPECT_EQ(Script().play(two_changes).close(nothing).violated(), "recovers");
  EXPECT_EQ(Script().close(refusal).violated(), "recovers");
}

TEST(Closing, AWaivedPhaseIsNotCountedAsATest) {
  Script script;
  script.play(two_changes + "; cleanup").close(refusal);
  EXPECT_EQ(script.tally.tested[index_of(Property::recovers)], 0U);
}

TEST(Scheduling, EventsOutOfTurnDoNotApply) {
  EXPECT_FALSE(Script().world.applies({Action::open}));
  EXPECT_FALSE(Script(watermark).world.applies({Action::reset}));
  EXPECT_FALSE(Script().world.applies({Action::bare_copy}));
  EXPECT_FALSE(Script().play("quiet-copy").world.applies({Action::commit}));
  EXPECT_FALSE(Script().play("commit").world.applies({Action::heartbeat}));
  EXPECT_FALSE(Script().play("reset; load-start; crash").world.applies({Action::reset}));
  EXPECT_FALSE(Script().play("reset; open").world.applies({Action::mark}));
  EXPECT_FALSE(Script().play("reset").world.applies({.action = Action::open, .second_run = true}));
}

}  // namespace
}  // namespace lsncheck

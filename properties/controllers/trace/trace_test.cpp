#include <gtest/gtest.h>

#include "controllers/trace/ingredients.hpp"
#include "controllers/trace/text_form.hpp"

namespace lsncheck {
namespace {

Trace trace_of(const std::string& body) { return read_trace("lsncheck-trace 1\n" + body).value(); }

std::string error_of(const std::string& text) {
  const TraceError error = read_trace(text).error();
  return std::to_string(error.line) + ": " + error.message;
}

// Format 1 as released. It must open whole in every later release: add to it, never edit it.
constexpr std::string_view format_1 = R"(lsncheck-trace 1
hazard concurrent-runs
start log=0x0000FFFFFFFFFFFFFFFE max=null min=0x0000FFFFFFFFFFFFFFFF now=2024-02-29T23:59:59.5000000
commit
commit +7
activity +0x00010000000000000000
heartbeat ones 48
commit at 0x7FFFFFFFFFFFFFFFFFFF
capture 2
cleanup
clock -60
load-start crash-before-store
load-end
snapshot
quiet-copy
bare-copy
cdc-start
reset
expect refusal
open second
expect state TFSTART
expect range 0x00000000000000000001..0x00000000000000000002 reprocessing
deliver second crash-halfway
fail
mark
expect no-range
crash
call MarkCdcStart "a\"\\\x00#" log=0x00000000000000000003 max=0x00000000000000000002 min=0x00000000000000000001 now=0001-01-01T00:00:00.0000000 lsn=0x00000000000000000009
parse "\xFF"
parse " " as ""
expect violation no-missed-range
)";

TEST(TextForm, FormatOneOpensWholeAndIsWrittenBack) {
  const Trace trace = read_trace(format_1).value();
  ASSERT_EQ(trace.events.size(), 20U);
  EXPECT_TRUE(trace.events[2].amount == power_of_two(64));
  EXPECT_EQ(trace.events[7].milliseconds, -60'000);
  EXPECT_EQ(trace.calls.at(0).state, std::string("a\"\\\0#", 5));
  EXPECT_EQ(write_trace(trace), format_1);
}

TEST(TextForm, TheClockMovesByThousandthsOfASecond) {
  EXPECT_EQ(trace_of("clock 1.5").events.at(0).milliseconds, 1500);
  EXPECT_EQ(event_text(trace_of("clock -0.02").events.at(0)), "clock -0.020");
}

TEST(TextForm, TypingHabitsDoNotMatter) {
  const auto typed = read_trace(
      "# a note\r\n\r\n LSNCHECK-TRACE\t1\r\nStart min = 1 max=NULL log=2a # why\rCommit + 2#x");
  EXPECT_EQ(typed.value(), trace_of("start log=0x2A max=null min=0x1\ncommit +2\n"));
}

TEST(TextForm, ACommentCannotAddALine) {
  EXPECT_EQ(read_trace(write_trace({}, "one\ncommit\rcommit")).value(), Trace{});
}

TEST(TextForm, ErrorsNameTheLineAndTheCause) {
  const std::string header = "lsncheck-trace 1\n";
  EXPECT_EQ(error_of(""), "1: the file is empty, or holds only comments");
  EXPECT_EQ(error_of("commit"), R"(1: expected the header "lsncheck-trace 1", found "commit")");
  EXPECT_EQ(error_of("lsncheck-trace 2"),
            "1: this is trace format 2, and this release reads up to format 1");
  EXPECT_EQ(error_of(header + "\r\nopen now"), R"(3: expected the end of the line, found "now")");
  EXPECT_EQ(error_of(header + "commit\nexpect refusal"),
            "3: this expectation must follow an event that calls the subject");
  EXPECT_EQ(error_of(header + "start log=1 log=2"), "2: log is given twice");
  EXPECT_EQ(error_of(header + std::string(trace_lines_max, '\n')),
            "100001: a trace may have at most 100000 lines");
  for (const char* line :
       {"start log=5 max=4 min=1", "start log=5 min=1", "commit ones 80", "commit +0x0",
        "capture 0", "clock .5", "clock 1.", "clock 0.0001", "clock 1,5", "clock 1.-5",
        "clock 2147483648", "parse \"open", "parse \"\\q\"", "hazard x"}) {
    EXPECT_TRUE(error_of(header + line).starts_with("2: ")) << line;
  }
}

TEST(Time, ReadsEverySpellingOfRealTimesOnly) {
  EXPECT_EQ(parse_time("2026-03-01 08:00:00z"), Readings{}.now);
  EXPECT_EQ(parse_time("0001-01-01T00:00:00.5"), 5'000'000);
  EXPECT_EQ(parse_time("3155378975999999999"), time_max);
  EXPECT_EQ(time_text(time_max), "9999-12-31T23:59:59.9999999");
  for (const char* text : {"2100-02-29T00:00:00", "2026-01-01T00:00:60", "2026-01-01T00:00:00.",
                           "0000-01-01T00:00:00", "3155378976000000000", "2026-01-01T-0:00:00"}) {
    EXPECT_FALSE(parse_time(text)) << text;
  }
}

TEST(Ingredients, EachCanBeTakenOutAlone) {
  const Trace trace = trace_of(
      "start log=FFFF max=FFF0 min=10000\ncommit ones 48\nreset\ncleanup\n"
      "clock +1\nopen crash-before-store");
  EXPECT_EQ(ingredients_of(trace), Set<Ingredient>::all());
  for (const Ingredient ingredient : all_of<Ingredient>()) {
    Set<Ingredient> rest = Set<Ingredient>::all();
    rest.erase(ingredient);
    const Trace narrowed = without(trace, {ingredient});
    EXPECT_EQ(ingredients_of(narrowed), rest) << name_of(ingredient);
    EXPECT_TRUE(is_valid_start(narrowed.start));
  }
  EXPECT_EQ(without(trace, Set<Ingredient>::all()),
            trace_of("start log=10 max=10 min=10\ncommit +3\ncapture\nopen"));
}

}  // namespace
}  // namespace lsncheck

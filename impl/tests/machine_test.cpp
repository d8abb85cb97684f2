// The rules, their results and their names.
#include <set>

#include "support.hpp"

namespace cdcstate {
namespace {

using enum Operation;

constexpr Source usual = {.log = Lsn(0, 0x90), .max = Lsn(0, 0x80), .min = Lsn(0, 0x10), .now = 1};
constexpr Source uncaptured = {.log = Lsn(0, 0x90), .min = Lsn(0, 0x10), .now = 1};

// Drops what would bury the point of a test: the zeros of each LSN, and the time if it is `now`.
std::string shorten(std::string_view canonical) {
  std::string text(canonical);
  for (const std::string_view noise : {"0x000000000000000000", "TS/0001-01-01T00:00:00.0000001/"}) {
    for (auto at = text.find(noise); at != std::string::npos; at = text.find(noise)) {
      text.erase(at, noise.size());
    }
  }
  return text;
}

std::string describe(const Outcome& outcome, std::string_view text) {
  std::string words(name(outcome.rule));
  const auto add = [&](std::string_view word) { words.append(" ").append(word); };
  if (outcome.refusal) add(name(*outcome.refusal));
  add(outcome.written ? text : "unchanged");
  if (outcome.range) {
    add(format_lsn(outcome.range->first).view());
    words.append("..").append(format_lsn(outcome.range->last).view());
  }
  if (outcome.reprocessing) add("reprocessing");
  for (const Warning warning : outcome.warnings) add(name(warning));
  return shorten(words);
}

class Machine : public PathTest {
 protected:
  // Steps from `head` and an old TS, as a string and as a State, which must come to the same.
  static std::string after(const std::string& head, const Request& request,
                           const Source& source = usual) {
    const std::string text = head.empty() ? "" : head + "/TS/2020-01-01 00:00:00/ER/old";
    Buffer buffer;
    const TextStep result = step(text, request, source, buffer, GetParam());
    std::string description = describe(result, result.text);
    if (!result.written) {
      EXPECT_EQ(result.text, text);
    }
    if (const auto state = parse(text)) {
      const StateStep parsed = step(*state, request, source);
      EXPECT_EQ(describe(parsed, format(parsed.state, buffer).value()), description);
      EXPECT_TRUE(parsed.written || parsed.state == *state);
    }
    return description;
  }
};
INSTANTIATE_TEST_SUITE_P(Paths, Machine, both_paths(), path_name);

TEST_P(Machine, StartsAfreshFromAnything) {
  for (const char* old : {"", "rubbish", "ERROR", "ILUPDATE/CS/1/CE/2/IR/3/4"}) {
    EXPECT_EQ(after(old, mark_initial_load_start, uncaptured), "load-start ILSTART/IR/90//");
    EXPECT_EQ(after(old, mark_cdc_start, uncaptured), "cdc-start TFEND/CS/90/");
    EXPECT_EQ(after(old, {mark_cdc_start, Lsn(0, 0x42)}), "cdc-start TFEND/CS/42/");
    EXPECT_EQ(after(old, {reset_cdc_state, Lsn(0, 0x42)}), "reset TFEND/CS/80/");
  }
}

TEST_P(Machine, EndsALoad) {
  EXPECT_EQ(after("ILSTART/CS/5/IR/20/30", mark_initial_load_end), "load-end ILEND/IR/20/91/");
  EXPECT_EQ(after("", mark_initial_load_end), "load-end-only ILEND/IR/0F/91/");
  EXPECT_EQ(after("", mark_initial_load_end, {.log = Lsn::highest(), .now = 1}),
            "load-end-only ILEND/IR/00/0xFFFFFFFFFFFFFFFFFFFF/");
}

TEST_P(Machine, OpensAnUpdate) {
  EXPECT_EQ(after("ILEND/IR/20/30", get_processing_range),
            "update-open ILUPDATE/CS/20/CE/80/IR/20/30/ 21..80 reprocessing");
  EXPECT_EQ(after("ILEND/CS/25/CE/26/IR/20/", get_processing_range),
            "update-open ILUPDATE/CS/25/CE/80/IR/20/91/ 26..80 reprocessing");
  EXPECT_EQ(after("ILEND/IR/85/86", get_processing_range),
            "update-open ILUPDATE/CS/85/CE/85/IR/85/86/ reprocessing");
  EXPECT_EQ(after("ILUPDATE/CS/20/CE/40/IR/20/", get_processing_range, uncaptured),
            "update-redo ILUPDATE/CS/20/CE/40/IR/20// 21..40 reprocessing unfinished-run");
}

TEST_P(Machine, LeavesTheUpdateOnlyPastTheLoad) {
  EXPECT_EQ(after("ILUPDATE/CS/20/CE/30/IR/20/30", mark_processed_range),
            "update-done TFEND/CS/30/");
  EXPECT_EQ(after("ILUPDATE/CS/31/CE/20/IR/20/30", mark_processed_range),
            "update-done TFEND/CS/31/");
  EXPECT_EQ(after("ILUPDATE/CS/20/CE/2F/IR/20/30", mark_processed_range),
            "update-partial ILEND/CS/2F/IR/20/30/");
  EXPECT_EQ(after("ILUPDATE/CS/20/CE/40/IR/20/", mark_processed_range),
            "update-partial ILEND/CS/40/IR/20//");
}

TEST_P(Machine, Feeds) {
  EXPECT_EQ(after("TFEND/CS/20/CE/30/IR/1/2", get_processing_range),
            "feed-open TFSTART/CS/20/CE/80/ 21..80");
  EXPECT_EQ(after("TFEND/CS/7F", get_processing_range), "feed-open TFSTART/CS/7F/CE/80/ 80..80");
  EXPECT_EQ(after("TFEND/CS/80", get_processing_range), "feed-open TFSTART/CS/80/CE/80/");
  for (const std::string open : {"TFSTART", "TFREDO"}) {
    EXPECT_EQ(after(open + "/CS/20/CE/40", get_processing_range, uncaptured),
              "feed-redo TFREDO/CS/20/CE/40/ 21..40 reprocessing unfinished-run");
    EXPECT_EQ(after(open + "/CS/20/CE/40", mark_processed_range), "feed-done TFEND/CS/40/");
    EXPECT_EQ(after(open + "/CS/40/CE/20", mark_processed_range), "feed-done TFEND/CS/40/");
  }
}

TEST_P(Machine, WarnsInOrder) {
  EXPECT_EQ(after("TFEND/CS/0F", get_processing_range), "feed-open TFSTART/CS/0F/CE/80/ 10..80");
  EXPECT_EQ(after("TFEND/CS/0E", get_processing_range),
            "feed-open TFSTART/CS/0E/CE/80/ 0F..80 retention-gap");
  EXPECT_EQ(after("TFEND/CS/90", get_processing_range), "feed-open TFSTART/CS/90/CE/90/");
  EXPECT_EQ(after("TFEND/CS/91", get_processing_range),
            "feed-open TFSTART/CS/91/CE/91/ ahead-of-log");
  EXPECT_EQ(after("TFREDO/CS/02/CE/01", get_processing_range),
            "feed-redo TFREDO/CS/02/CE/01/ reprocessing unfinished-run");
  EXPECT_EQ(after("TFREDO/CS/02/CE/05", get_processing_range, {.min = Lsn(0, 9), .now = 1}),
            "feed-redo TFREDO/CS/02/CE/05/ 03..05 reprocessing unfinished-run retention-gap "
            "ahead-of-log");
}

TEST_P(Machine, RefusesWithoutAUsableMax) {
  EXPECT_EQ(after("TFEND/CS/1", get_processing_range, uncaptured),
            "feed-open no-max-lsn unchanged");
  EXPECT_EQ(after("ILEND/IR/1/2", get_processing_range, uncaptured),
            "update-open no-max-lsn unchanged");
  EXPECT_EQ(after("rubbish", reset_cdc_state, uncaptured), "reset no-max-lsn unchanged");
  EXPECT_EQ(after("", reset_cdc_state, {.max = Lsn(0, 1), .min = Lsn(0, 2)}),
            "reset no-max-lsn unchanged");
  EXPECT_EQ(after("", reset_cdc_state, {.max = Lsn(0, 2), .min = Lsn(0, 2), .now = 1}),
            "reset TFEND/CS/02/");
}

TEST_P(Machine, LeavesErrorsAndUnreadableStringsAlone) {
  for (const Operation operation :
       {mark_initial_load_end, get_processing_range, mark_processed_range}) {
    EXPECT_EQ(after(" error/cs/1", operation), "stay-error unexpected-operation unchanged");
    EXPECT_EQ(after("TFEND", operation), "bad-state bad-state unchanged");
    EXPECT_EQ(after(std::string(5000, 'x'), operation), "bad-state bad-state unchanged");
  }
}

TEST_P(Machine, EntersErrorOnAnyOtherOperation) {
  const std::string refused = "unexpected unexpected-operation ERROR/";
  EXPECT_EQ(after("", get_processing_range),
            refused + "ER/GetProcessingRange is not allowed in INITIAL/");
  EXPECT_EQ(after("ILSTART/IR/1/", get_processing_range),
            refused + "IR/01//ER/GetProcessingRange is not allowed in ILSTART/");
  EXPECT_EQ(after("TFEND/CS/1", mark_processed_range),
            refused + "CS/01/ER/MarkProcessedRange is not allowed in TFEND/");
  EXPECT_EQ(after("ILUPDATE/CS/1/CE/2/IR/3/4", mark_initial_load_end),
            refused + "CS/01/CE/02/IR/03/04/ER/MarkInitialLoadEnd is not allowed in ILUPDATE/");
  EXPECT_EQ(after("", std::bit_cast<Operation>(std::uint8_t{200})),
            refused + "ER/unknown is not allowed in INITIAL/");
}

TEST_P(Machine, StopsTheClockAtTheLastTick) {
  EXPECT_EQ(after("", mark_cdc_start, {.now = UINT64_MAX}),
            "cdc-start TFEND/CS/00/TS/9999-12-31T23:59:59.9999999/");
}

TEST_P(Machine, RunsAnIdleLoadInOneBuffer) {
  Source source = {.log = Lsn(0, 0x20), .max = Lsn(0, 0x20), .now = 1};
  Buffer buffer;
  std::string_view text;
  const auto run = [&](Operation operation) {
    text = step(text, operation, source, buffer, GetParam()).text;
    return shorten(text);
  };
  EXPECT_EQ(run(mark_initial_load_start), "ILSTART/IR/20//");
  EXPECT_EQ(run(mark_initial_load_end), "ILEND/IR/20/21/");
  EXPECT_EQ(run(get_processing_range), "ILUPDATE/CS/20/CE/20/IR/20/21/");
  EXPECT_EQ(run(mark_processed_range), "ILEND/CS/20/IR/20/21/");
  source.max = source.log = Lsn(0, 0x30);
  EXPECT_EQ(run(get_processing_range), "ILUPDATE/CS/20/CE/30/IR/20/21/");
  EXPECT_EQ(run(mark_processed_range), "TFEND/CS/30/");
  EXPECT_EQ(run(get_processing_range), "TFSTART/CS/30/CE/30/");
  EXPECT_EQ(run(mark_processed_range), "TFEND/CS/30/");
}

TEST(StateStep, TreatsAnInvalidStateAsUnreadable) {
  const State incomplete = {.name = StateName::tfstart, .cs = Lsn(0, 1)};
  const StateStep refused = step(incomplete, mark_processed_range, usual);
  EXPECT_EQ(refused.refusal, Refusal::bad_state);
  EXPECT_EQ(refused.state, incomplete);
  EXPECT_EQ(step(incomplete, reset_cdc_state, usual).state.cs, Lsn(0, 0x80));
}

template <typename Values>
std::string joined_names(const Values& values) {
  std::string text;
  for (const auto value : values) text.append(name(value)).append(" ");
  return text;
}

TEST(Names, ListEveryEnumerator) {
  EXPECT_EQ(joined_names(all_state_names()),
            "INITIAL ILSTART ILEND ILUPDATE TFEND TFSTART TFREDO ERROR ");
  EXPECT_EQ(joined_names(all_operations()),
            "MarkInitialLoadStart MarkInitialLoadEnd MarkCdcStart GetProcessingRange "
            "MarkProcessedRange ResetCdcState ");
  EXPECT_EQ(joined_names(all_rules()),
            "load-start cdc-start reset bad-state load-end load-end-only update-open update-redo "
            "update-done update-partial feed-open feed-redo feed-done stay-error unexpected ");
  EXPECT_EQ(joined_names(std::array{Path::automatic, Path::portable, Path::simd}),
            "automatic portable simd ");
  EXPECT_EQ(name(std::bit_cast<Rule>(std::uint8_t{255})), "unknown");
}

TEST(Evidence, SaysWhichRulesAreWhollyDocumented) {
  std::set<Rule> documented;
  for (const Rule rule : all_rules()) {
    EXPECT_NE(evidence(rule).text.find("documented"), std::string_view::npos) << name(rule);
    if (evidence(rule).wholly_documented) documented.insert(rule);
  }
  EXPECT_EQ(joined_names(documented), "bad-state update-partial feed-open feed-done ");
}

}  // namespace
}  // namespace cdcstate

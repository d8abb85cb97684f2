// Literal expectations, so that the model is held to the manual and not only to the library.
#include <gtest/gtest.h>

#include <set>

#include "model/codec.hpp"
#include "model/machine.hpp"

namespace lsncheck::model {
namespace {

using enum Operation;

Lsn lsn(std::uint8_t low) { return {0, 0, 0, 0, 0, 0, 0, 0, 0, low}; }

/// The canonical spelling, or "kind@offset".
std::string reading(const std::string& text) {
  const auto state = parse(text);
  if (state) return format(*state);
  return std::string(state.error().kind) + "@" + std::to_string(state.error().offset);
}

std::string stamped(const std::string& head) { return head + "/TS/2026-03-01T08:00:00"; }

Call call(Operation operation) {
  return {operation, lsn(0x50), lsn(0x40), lsn(0x10), 639'079'488'000'000'000, std::nullopt};
}

TEST(Codec, ReadsWidelyAndWritesOneForm) {
  EXPECT_EQ(reading(" \t\r\n"), "");
  EXPECT_EQ(reading(" tfend/cs/0X1f/ts/2024-02-29 23:59:59.5z\r\n"),
            "TFEND/CS/0x0000000000000000001F/TS/2024-02-29T23:59:59.5000000/");
  EXPECT_EQ(reading("ILSTART/IR/A//TS/3155378975999999999"),
            "ILSTART/IR/0x0000000000000000000A//TS/9999-12-31T23:59:59.9999999/");
  EXPECT_EQ(reading("ERROR/TS/000000000000000000/er/a/b//"),
            "ERROR/TS/0001-01-01T00:00:00.0000000/ER/a/b//");
  EXPECT_EQ(reading(stamped("ERROR") + "/ER/"), "ERROR/TS/2026-03-01T08:00:00.0000000/ER//");
}

TEST(Codec, NamesTheFirstFaultAndItsOffset) {
  const std::pair<std::string, std::string> cases[] = {
      {std::string(1025, ' '), "too-long@1024"},
      {stamped("ERROR") + "/ER/" + std::string(769, 'x'), "too-long@800"},
      {stamped("  INITIAL"), "unknown-state@2"},
      {"TFEND/CS", "bad-lsn@8"},
      {"TFEND/CS/0x/", "bad-lsn@9"},
      {"TFEND/CS/" + std::string(21, '0'), "bad-lsn@9"},
      {stamped("ILEND/IR/1"), "bad-lsn@11"},
      {"ERROR/TS/2100-02-29T00:00:00", "bad-timestamp@9"},
      {"ERROR/TS/0000-01-01T00:00:00", "bad-timestamp@9"},
      {"ERROR/TS/2026-01-01T00:00:60", "bad-timestamp@9"},
      {"ERROR/TS/2026-01-01T00:00:00.", "bad-timestamp@9"},
      {"ERROR/TS/3155378976000000000", "bad-timestamp@9"},
      {stamped("TFSTART/CE/2/CS/1"), "unexpected-component@13"},
      {stamped("ERROR") + "/ER", "unexpected-component@29"},
      {stamped("ERROR") + "//", "unexpected-component@29"},
      {stamped("ERROR/ER/x"), "unexpected-component@6"},
      {"TFEND/CS/0x0000002A ", "missing-component@19"},
      {stamped("TFSTART/CS/1"), "missing-component@35"},
  };
  for (const auto& [text, refusal] : cases) EXPECT_EQ(reading(text), refusal) << text;
}

TEST(Machine, FollowsEveryRule) {
  struct Row {
    std::string from;
    Operation operation;
    std::string_view rule;
    std::string to;
  };
  const Row rows[] = {
      {"junk", mark_initial_load_start, "load-start", stamped("ILSTART/IR/50/")},
      {"junk", mark_cdc_start, "cdc-start", stamped("TFEND/CS/50")},
      {"junk", reset_cdc_state, "reset", stamped("TFEND/CS/40")},
      {"junk", get_processing_range, "bad-state", "junk"},
      {stamped("ILSTART/IR/20/"), mark_initial_load_end, "load-end", stamped("ILEND/IR/20/51")},
      {"", mark_initial_load_end, "load-end-only", stamped("ILEND/IR/F/51")},
      {stamped("ILEND/IR/20/"), get_processing_range, "update-open",
       stamped("ILUPDATE/CS/20/CE/40/IR/20/51")},
      {stamped("ILUPDATE/CS/20/CE/30/IR/20/31"), get_processing_range, "update-redo",
       stamped("ILUPDATE/CS/20/CE/30/IR/20/31")},
      {stamped("ILUPDATE/CS/20/CE/31/IR/20/31"), mark_processed_range, "update-done",
       stamped("TFEND/CS/31")},
      {stamped("ILUPDATE/CS/20/CE/30/IR/20/31"), mark_processed_range, "update-partial",
       stamped("ILEND/CS/30/IR/20/31")},
      {stamped("TFEND/CS/20/IR/1/2"), get_processing_range, "feed-open",
       stamped("TFSTART/CS/20/CE/40")},
      {stamped("TFSTART/CS/20/CE/30"), get_processing_range, "feed-redo",
       stamped("TFREDO/CS/20/CE/30")},
      {stamped("TFREDO/CS/30/CE/20"), mark_processed_range, "feed-done", stamped("TFEND/CS/30")},
      {stamped("ERROR"), mark_processed_range, "stay-error", stamped("ERROR")},
      {stamped("TFEND/CS/20"), mark_processed_range, "unexpected",
       stamped("ERROR/CS/20") + "/ER/MarkProcessedRange is not allowed in TFEND"},
  };
  std::set<std::string_view> seen;
  for (const Row& row : rows) {
    const Outcome outcome = step(row.from, call(row.operation));
    const bool unchanged = row.rule == "bad-state" || row.rule == "stay-error";
    EXPECT_EQ(outcome.rule, row.rule);
    EXPECT_EQ(outcome.state, unchanged ? row.to : reading(row.to)) << row.rule;
    EXPECT_EQ(outcome.refusal.has_value(), unchanged || row.rule == "unexpected") << row.rule;
    seen.insert(outcome.rule);
  }
  for (const Rule& rule : rules) EXPECT_TRUE(seen.contains(rule.name)) << rule.name;
}

TEST(Machine, CarriesThroughEveryByteAndWarnsInOrder) {
  Call high = call(get_processing_range);
  high.min = Lsn{2};
  const Outcome outcome =
      step(stamped("TFSTART/CS/00FFFFFFFFFFFFFFFFFF/CE/03000000000000000000"), high);
  ASSERT_TRUE(outcome.range);
  EXPECT_EQ(outcome.range->from, Lsn{1});
  EXPECT_EQ(outcome.range->to, Lsn{3});
  EXPECT_TRUE(outcome.range->reprocessing);
  EXPECT_EQ(outcome.warnings,
            (std::vector<std::string_view>{"unfinished-run", "retention-gap", "ahead-of-log"}));
}

TEST(Machine, SaturatesAtBothEnds) {
  Call ends = call(mark_initial_load_end);
  ends.min = Lsn{};
  ends.log.fill(0xFF);
  EXPECT_EQ(step("", ends).state, reading(stamped("ILEND/IR/0/FFFFFFFFFFFFFFFFFFFF")));
}

TEST(Machine, RefusesWithoutAUsableMax) {
  Call open = call(get_processing_range);
  open.max.reset();
  const Outcome outcome = step(stamped(" tfend/cs/20"), open);
  EXPECT_EQ(outcome.refusal, "no-max-lsn");
  EXPECT_EQ(outcome.state, stamped(" tfend/cs/20"));
  Call reset = call(reset_cdc_state);
  reset.max = lsn(0x0F);
  EXPECT_EQ(step("", reset).refusal, "no-max-lsn");
}

}  // namespace
}  // namespace lsncheck::model

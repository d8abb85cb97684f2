#include <gtest/gtest.h>

#include "controllers/engines/replay.hpp"
#include "report/outcome.hpp"

namespace lsncheck {
namespace {

TEST(Reports, AReadersFailureHasItsOwnNameBesideTheReleasedOne) {
  const StoredCases input{{"protocol/input"}, {}, "protocol", "{"};
  const Outcome outcome = run_replay({model_subjects}, {&input, 1}, false, [](auto, auto) {
    return std::optional<std::string>("it is misread");
  });
  const Report report{"replay", outcome, [](const std::string& file) { return file; }};
  EXPECT_TRUE(outcome_text(report).starts_with("reader-check: it is misread"));
  const std::string json = outcome_json(report);
  EXPECT_TRUE(json.contains(R"("property": "round-trip")")) << json;
  EXPECT_TRUE(json.contains(R"("name": "reader-check")")) << json;
}

}  // namespace
}  // namespace lsncheck

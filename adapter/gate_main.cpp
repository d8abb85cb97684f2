// The GoogleTest gate: the tests gate.codec and gate.machine, for the parts that are supplied.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cstdlib>

#include "adapter/parts.hpp"
#include "adapter/reporting.hpp"
#include "adapter/settings.hpp"
#include "support/console.hpp"
#include "support/errors.hpp"

namespace lsncheck {
namespace {

class GateTest : public testing::Test {
 public:
  explicit GateTest(Part part) : part_(part) {}

  void TestBody() override try {
    print_output(fmt::format("seed {}\n\n", adapter_settings.seed));
    const Outcome outcome = gate_part(part_);
    const std::string report = save_and_report("check", outcome);
    if (outcome.verdict() != Verdict::pass) FAIL() << "\n" << report;
    print_output(report);
  } catch (const FailedAssertion& error) {
    print_error(error_text(error) + "\n");
    std::_Exit(2);
  }

 private:
  Part part_;
};

}  // namespace
}  // namespace lsncheck

int main(int argc, char** argv) {
  using namespace lsncheck;
  testing::InitGoogleTest(&argc, argv);
  report_crashes();
  for (const Part part : supplied_parts()) {
    testing::RegisterTest("gate", std::string(name_of(part)).c_str(), nullptr, nullptr, __FILE__,
                          __LINE__, [part] { return new GateTest(part); });
  }
  if (const int status = RUN_ALL_TESTS(); status != 0) return status;
  // GoogleTest passes when a filter or a shard leaves it nothing to run.
  if (GTEST_FLAG_GET(list_tests) || testing::UnitTest::GetInstance()->successful_test_count() > 0) {
    return 0;
  }
  std::fputs("INCONCLUSIVE: no test was run\n", stderr);
  return 2;
}

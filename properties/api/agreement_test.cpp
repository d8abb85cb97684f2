// The library's machine against the model, and both against the invariants.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <lsncheck/properties.hpp>

namespace lsncheck {
namespace {

Reply reply_of(Subject& subject, const Call& call) {
  Reply reply;
  subject.step({call.operation, call.state, call.readings, call.lsn}, reply);
  return reply;
}

RC_GTEST_PROP(Agreement, AnyCallGetsTheModelsReply, (const Call& call)) {
  RC_ASSERT(reply_of(*library_subject(), call) == reply_of(*model_subject(), call));
}

RC_GTEST_PROP(Agreement, TheLibraryFollowsTheModelAndKeepsTheInvariants, (const Trace& trace)) {
  const TraceRun run = run_trace(trace, *library_subject(), Comparison::exact);
  if (!run.violations.empty()) RC_FAIL(run.text());
}

// The property above can fail: a planted fault breaks it, and the text says where.
TEST(Agreement, AWrongMachineGivesViolationsOnItsTimeline) {
  const Trace trace{
      .events = {{Action::reset}, {Action::heartbeat}, {Action::open}, {Action::crash}}};
  const TraceRun run =
      run_trace(trace, *fault_subjects(Fault::store_on_open).subject, Comparison::exact);
  EXPECT_TRUE(run.text().contains("range 0x0011 to 0x0011   <- agreement\n")) << run.text();
  EXPECT_TRUE(run.text().contains("<- no-missed-range\n")) << run.text();
  EXPECT_TRUE(run.text_until(run.timeline.at(3)).ends_with("4  CRASH\n"));
}

}  // namespace
}  // namespace lsncheck

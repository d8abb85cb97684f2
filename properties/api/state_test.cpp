// The library against the model under rc::state. The library keeps a cdcstate::State from one step
// to the next, as a program that never stores a string would, while the model keeps the string.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>
#include <rapidcheck/state.h>

#include <algorithm>
#include <cdcstate/cdcstate.hpp>
#include <lsncheck/properties.hpp>

namespace lsncheck {
namespace {

cdcstate::Lsn library_lsn(Lsn lsn) {
  return {static_cast<std::uint16_t>(lsn >> 64), static_cast<std::uint64_t>(lsn)};
}

std::optional<cdcstate::Lsn> library_lsn(const std::optional<Lsn>& lsn) {
  return lsn ? std::optional(library_lsn(*lsn)) : std::nullopt;
}

cdcstate::Operation library_operation(Operation operation) {
  const auto all = cdcstate::all_operations();
  return *std::ranges::find(all, name_of(operation),
                            [](auto each) { return cdcstate::name(each); });
}

/// One operation with any readings. Every operation may be tried in every state.
struct Operate : rc::state::Command<std::string, cdcstate::State> {
  Call call = *gen::call();

  Reply model_reply(const std::string& stored) const {
    Reply reply;
    model_subject()->step({call.operation, stored, call.readings, call.lsn}, reply);
    return reply;
  }

  void apply(std::string& stored) const override { stored = model_reply(stored).state; }

  void run(const std::string& stored, cdcstate::State& state) const override {
    const auto& [log, max, min, now] = call.readings;
    const auto step = cdcstate::step(
        state, {library_operation(call.operation), library_lsn(call.lsn)},
        {library_lsn(log), library_lsn(max), library_lsn(min), static_cast<cdcstate::Ticks>(now)});
    state = step.state;

    const Reply expected = model_reply(stored);
    cdcstate::Buffer buffer;
    RC_ASSERT(std::string(cdcstate::format(state, buffer).value()) == expected.state);
    RC_ASSERT(std::string(cdcstate::name(step.rule)) == expected.rule);
    RC_ASSERT(step.refusal.has_value() == expected.error.has_value());
    RC_ASSERT(step.range.has_value() == expected.range.has_value());
    if (!step.range) return;
    RC_ASSERT(step.range->first == library_lsn(expected.range->from));
    RC_ASSERT(step.range->last == library_lsn(expected.range->to));
    RC_ASSERT(step.reprocessing == expected.range->reprocessing);
  }

  void show(std::ostream& out) const override {
    showValue(Call{call.operation, "", call.readings, call.lsn}, out);
  }
};

RC_GTEST_PROP(StateMachine, TheLibraryFollowsTheModelThroughAnyOperations, ()) {
  cdcstate::State state;
  rc::state::check(std::string(), state, rc::state::gen::execOneOfWithArgs<Operate>());
}

}  // namespace
}  // namespace lsncheck

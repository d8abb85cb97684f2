// The baseline for random checking: the same world, subjects, events and checks under rc::state, as
// RapidCheck's manual would have them. One iteration is one step.
#include <benchmark/benchmark.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>
#include <rapidcheck/state.h>

#include "controllers/checks/agreement.hpp"
#include "controllers/generators/cases.hpp"
#include "controllers/subjects/builtin.hpp"
#include "controllers/world/closing.hpp"
#include "timing.hpp"

namespace lsncheck {
namespace {

/// The system under test: the library in a world, held to the invariants and to agreement.
struct System {
  void run(const Event& event) {
    if (!operation_of(event.action)) {
      world.apply(event, seen);
      return;
    }
    const Request request = world.request(event);
    subjects.subject->step(request, reply);
    agreement.check(request, reply, seen);
    world.answer(event, reply, seen);
    ++counters.steps;
  }

  const Subjects& subjects;
  Counters& counters;
  World world;
  Agreement agreement{subjects, counters};
  Observations seen{counters.tally};
  Reply reply;
};

/// rc::state's model is a world too, stepped by the reference, and says which commands are valid.
struct Step : rc::state::Command<World, System> {
  Step(const World& world, const Profile& profile, const rc::Gen<Event>& events) : event(*events) {
    if (!belongs_to_package(event.action) || event.action == Action::crash) return;
    const Event start{world.waits_for_load() ? profile.first_load : event.action};
    event.action = world.next_clean_step().value_or(start).action;
    event.crashes = event.crashes && can_crash_within(event.action);
  }

  void checkPreconditions(const World& world) const override {
    // An event of the source that does not apply is passed over, as in a trace, and not discarded.
    RC_PRE(!belongs_to_package(event.action) || event.action == Action::crash ||
           world.applies(event));
  }

  void apply(World& world) const override {
    static const std::shared_ptr<Subject> model = model_subject();
    static Tally uncounted;
    static Reply reply;
    if (!world.applies(event)) return;
    Observations seen(uncounted);
    if (operation_of(event.action)) {
      model->step(world.request(event), reply);
      world.answer(event, reply, seen);
    } else {
      world.apply(event, seen);
    }
  }

  void run(const World& world, System& system) const override {
    if (world.applies(event)) system.run(event);
    RC_ASSERT(system.seen.violations().empty());
  }

  Event event;
};

void run_case(const Subjects& subjects, Counters& counters) {
  static const rc::Gen<Profile> profiles = gen::profile();
  const Profile profile = *profiles;
  const rc::Gen<Event> events = gen::event(profile.mix);
  const World start(profile.start, {}, {});
  System system{subjects, counters, start};
  rc::state::check(start, system, [&](const World& world) {
    return rc::state::gen::execOneOfWithArgs<Step>()(world, profile, events);
  });
  Closing closing;
  while (const auto event = closing.next(system.world, system.seen)) system.run(*event);
  RC_ASSERT(system.seen.violations().empty());
}

void check_with_rc_state(benchmark::State& timer) {
  const Subjects subjects = library_subjects();
  rc::detail::TestListenerAdapter silent;
  rc::detail::TestParams parameters;
  time_steps(timer, [&] {
    ++parameters.seed;
    Counters counters;
    const auto result = rc::detail::checkTestable([&] { run_case(subjects, counters); },
                                                  rc::detail::TestMetadata{}, parameters, silent);
    if (!result.is<rc::detail::SuccessResult>()) timer.SkipWithError("the library failed");
    return counters.steps;
  });
}

BENCHMARK(check_with_rc_state)->Name("check/rc-state");

}  // namespace
}  // namespace lsncheck

#include "controllers/proof/timeline.hpp"

#include <fmt/core.h>

#include "controllers/proof/rules_subject.hpp"
#include "controllers/subjects/builtin.hpp"
#include "controllers/world/world.hpp"

namespace lsncheck::proof {
namespace {

std::string short_lsn(const std::optional<Lsn>& lsn) {
  return lsn ? fmt::format("0x{:X}", *lsn) : "NULL";
}

std::string range_text(const std::optional<Range>& range) {
  if (!range) return "nothing to read";
  return fmt::format("range {} to {}", short_lsn(range->from), short_lsn(range->to));
}

std::string state_text(std::string_view state) {
  const Parsed fields = model_codec()->parse(state);
  if (!fields) return "an unreadable string";
  std::string text(name_of(fields->name));
  if (fields->cs) text += " CS " + short_lsn(fields->cs);
  if (fields->ce) text += " CE " + short_lsn(fields->ce);
  if (fields->ir_start) text += " IR " + short_lsn(fields->ir_start);
  if (fields->ir_end) text += " to " + short_lsn(fields->ir_end);
  return text;
}

std::string source_text(const World& world) {
  const Readings& readings = world.source().readings();
  return fmt::format("log {}, max {}, min {}", short_lsn(readings.log), short_lsn(readings.max),
                     short_lsn(readings.min));
}

/// These two apply an event, and describe it.
std::string run_call(World& world, const Event& event, Subject& subject, Observations& seen) {
  Reply reply;
  subject.step(world.request(event), reply);
  world.answer(event, reply, seen);

  std::string text = reply.rule + ": ";
  text += reply.error ? "refused with " + *reply.error : state_text(reply.state);
  if (event.action == Action::open && !reply.error) text += ", " + range_text(reply.range);
  if (event.crashes) text += ", crash before the store";
  return text;
}

std::string run_other(World& world, const Event& event, Observations& seen) {
  const Effect effect = world.apply(event, seen);
  if (!belongs_to_package(event.action)) return source_text(world);
  if (event.action != Action::deliver) return std::string(entry_of(event.action).meaning);

  std::string text = range_text(effect.read);
  if (effect.read_failed) text += ", error 313";
  if (event.crashes) text += ", crash halfway";
  return text;
}

}  // namespace

Timeline run_in_world(const Trace& trace, const Rules& rules) {
  RulesSubject subject(rules);
  World world(trace.start, subject.capabilities(), {});
  Tally tally;
  Observations seen(tally);

  std::string text = fmt::format("      {:<22}{}\n", "start", source_text(world));
  for (std::size_t i = 0; i < trace.events.size(); ++i) {
    const Event& event = trace.events[i];
    assert_that(world.applies(event), "each event of a counterexample can happen in the World");
    const std::optional<Lsn> done = world.ledger().done();
    const std::size_t earlier_violations = seen.violations().size();
    const auto operation = operation_of(event.action);

    text += fmt::format(
        "{:4}  {:<22}{}", i + 1, operation ? name_of(*operation) : name_of(event.action),
        operation ? run_call(world, event, subject, seen) : run_other(world, event, seen));
    if (const auto& now = world.ledger().done(); now && now != done) {
      text += "; done is " + short_lsn(now);
    }
    for (std::size_t j = earlier_violations; j < seen.violations().size(); ++j) {
      text += fmt::format("   <- {}", name_of(seen.violations()[j].property));
    }
    text += '\n';
  }
  return {text, seen.violations()};
}

}  // namespace lsncheck::proof

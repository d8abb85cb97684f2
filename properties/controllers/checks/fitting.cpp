#include "controllers/checks/fitting.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "controllers/subjects/protocol.hpp"
#include "core/calendar.hpp"

namespace lsncheck {
namespace {

/// An operation that the trace's packages call, or would to finish, and that the subject lacks.
std::optional<Operation> missing_operation(const Capabilities& capabilities, const Trace& trace) {
  for (const Event& event : trace.events) {
    std::optional<Operation> operation = operation_of(event.action);
    if (event.action == Action::bare_copy) operation = Operation::mark_initial_load_end;
    if (event.action == Action::snapshot || event.action == Action::quiet_copy) {
      operation = Operation::mark_cdc_start;
    }
    if (operation && !capabilities.offers(*operation)) return operation;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> fit_to_subjects(Trace& trace, Origin origin, const Subjects& subjects) {
  if (subjects.comparison == Comparison::exact) return std::nullopt;

  if (!trace.hazards.empty() && !trace.expected_violations.empty()) {
    return "it records what a hazard does to the model";
  }
  const Capabilities capabilities = subjects.subject->capabilities();
  const std::optional<Operation> missing = missing_operation(capabilities, trace);
  if (missing && origin == Origin::trace_file) {
    return fmt::format("it needs {}, which the controller does not offer", name_of(*missing));
  }
  const bool in_world = trace.runs_world();
  if (subjects.codecs.empty()) trace.texts.clear();
  std::erase_if(trace.calls, [&](const Call& call) {
    return subjects.comparison == Comparison::none || !is_sendable(call.state) ||
           !capabilities.offers(call.operation);
  });
  if (origin == Origin::fuzz_input && subjects.subject->is_outside()) {
    for (Call& call : trace.calls) call.readings.now = clamp_to_server_years(call.readings.now);
  }
  if (!in_world && trace.size() == 0) return "it holds only strings and calls for the SSIS machine";

  const bool names_states = std::ranges::any_of(trace.expectations, [](const Expectation& each) {
    return each.kind == Expectation::Kind::state;
  });
  if (names_states && subjects.comparison == Comparison::none) trace.expectations.clear();
  return std::nullopt;
}

}  // namespace lsncheck

#include "controllers/engines/outcome.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/errors.hpp"

namespace lsncheck {
namespace {

Finding unreplayed_finding(const std::vector<Failure>& failures) {
  const Failure& shortest = *std::ranges::min_element(
      failures, {}, [](const Failure& each) { return each.trace.size(); });
  Finding finding{shortest, shortest.trace.size()};
  finding.replayed = false;
  return finding;
}

}  // namespace

Outcome::Outcome(const Setting& setting, const Subjects& subjects)
    : Summary{subjects.subject->name()},
      capabilities(subjects.subject->capabilities()),
      comparison(subjects.comparison),
      hazards(setting.hazards),
      unwanted(setting.unwanted),
      allowed(setting.allowed) {
  if (comparison == Comparison::conform && !capabilities.has_load()) {
    throw CannotJudge(
        "--conform needs MarkCdcStart or the two initial load operations, since SSIS refuses "
        "update runs before a load; the controller offers neither");
  }
  for (const auto& [hazard, operation] :
       {std::pair(Hazard::late_start, Operation::mark_cdc_start),
        {Hazard::end_only_load, Operation::mark_initial_load_end}}) {
    if (hazards.contains(hazard) && !capabilities.offers(operation)) {
      throw CannotJudge(fmt::format("the hazard {} needs {}, which the controller does not offer",
                                    name_of(hazard), name_of(operation)));
    }
  }
}

void Outcome::add_counters(const Counters& counters) {
  steps += counters.steps;
  for (const auto& from_state : counters.transitions) {
    std::ranges::copy_if(from_state, std::back_inserter(transitions),
                         [](const Transition& transition) { return transition.count > 0; });
  }
}

void Outcome::add_findings(const std::vector<Failure>& failures, const Setting& setting) {
  bool broke = false;
  for (const Property property : all_of<Property>()) {
    std::vector<Failure> alike;
    std::ranges::copy_if(failures, std::back_inserter(alike), [&](const Failure& failure) {
      return failure.violation.property == property;
    });
    if (alike.empty()) continue;
    setting.show_progress(fmt::format("shrinking a failure of {}", name_of(property)));
    try {
      if (!broke) findings.push_back(best_finding(alike, setting.make_subjects, unwanted));
    } catch (const CannotJudge& cause) {
      if (!error) error = cause.what();
      broke = true;
    }
    if (broke) findings.push_back(unreplayed_finding(alike));
    findings.back().allowed = allowed.contains(property);
  }
  sort_findings(findings);
}

Verdict Outcome::verdict() const {
  return verdict_given(!std::ranges::all_of(findings, &Finding::allowed));
}

}  // namespace lsncheck

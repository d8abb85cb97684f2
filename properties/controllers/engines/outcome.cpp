#include "controllers/engines/outcome.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/errors.hpp"

namespace lsncheck {

Outcome::Outcome(const Setting& setting, const Subjects& subjects)
    : subject(subjects.subject->name()),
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
    const Failure& shortest =
        *std::ranges::min_element(alike, {}, [](const Failure& each) { return each.trace.size(); });
    Finding& finding = findings.emplace_back(Finding{shortest, shortest.trace.size()});
    finding.replayed = false;
    try {
      if (!broke) finding = best_finding(alike, setting.make_subjects, unwanted);
    } catch (const CannotJudge& error) {
      if (!error) error = error.what();
      broke = true;
    }
    finding.allowed = allowed.contains(property);
  }
  sort_findings(findings);
}

std::vector<Count> Outcome::shortfalls() const {
  if (shard) return {};
  std::vector<Count> low = counts;
  std::erase_if(low, [](const Count& count) { return count.count >= count.floor; });
  return low;
}

Verdict Outcome::verdict() const {
  if (error) return Verdict::inconclusive;
  if (!std::ranges::all_of(findings, &Finding::allowed)) return Verdict::fail;
  return doubts.empty() && shortfalls().empty() ? Verdict::pass : Verdict::inconclusive;
}

}  // namespace lsncheck

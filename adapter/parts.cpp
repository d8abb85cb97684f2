#include "adapter/parts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "adapter/linked.hpp"
#include "adapter/settings.hpp"
#include "controllers/engines/gate.hpp"
#include "controllers/engines/replay.hpp"
#include "controllers/generators/cases.hpp"

namespace lsncheck {
namespace {

// A state that only conforms may never repeat, so its search needs an end of its own.
constexpr SearchOptions conform_search = {.bounds = {default_gate_records, 24},
                                          .steps_max = 200'000};
constexpr std::ptrdiff_t failures_kept_of_a_property = 2;

Subjects subjects_of(Part part) {
  const Subjects& whole = linked_subjects();
  if (part == Part::machine) return {whole.subject, whole.comparison};
  return {stand_in_machine(*whole.codecs.front()), Comparison::exact, {}, whole.codecs};
}

Setting setting_of(Part part) {
  return {[part] { return subjects_of(part); }};
}

bool is_about_codecs(const Count& count) {
  if (count.group == "property") return codec_properties.contains(*named<Property>(count.name));
  return count.group == "parse-error" || (count.group == "cases" && count.name == "strings");
}

/// The gate's strings alone: its traces and calls would judge only the model.
Outcome run_codec_gate(const Setting& setting, const GateOptions& options) {
  const Subjects subjects = setting.make_subjects();
  const Cases cases;
  Counters counters;
  std::vector<Failure> failures;
  for (std::uint64_t number = 0; number < options.cases; ++number) {
    const Trace trace = cases.generate(options.seed, Suite::strings, number).value();
    for (const Violation& violation : judge(trace, subjects, counters).violations) {
      const auto property_of = [](const Failure& failure) { return failure.violation.property; };
      if (std::ranges::count(failures, violation.property, property_of) <
          failures_kept_of_a_property) {
        failures.push_back({violation, trace, "rapidcheck", number + 1});
      }
    }
  }
  Outcome outcome(setting, subjects);
  outcome.seed = options.seed;
  std::ranges::copy_if(counts_of(counters, {.codecs = true}), std::back_inserter(outcome.counts),
                       is_about_codecs);
  outcome.add_findings(failures, setting);
  return outcome;
}

/// Cuts a trace down to what the part is judged on, and says whether anything is left.
bool narrow(Trace& trace, Part part) {
  for (const Property property : trace.expected_violations.values()) {
    if (codec_properties.contains(property) != (part == Part::codec)) {
      trace.expected_violations.erase(property);
    }
  }
  if (part == Part::codec) {
    trace = {.texts = trace.texts, .expected_violations = trace.expected_violations};
    return !trace.texts.empty();
  }
  const bool is_for_machines = trace.runs_world() || !trace.calls.empty();
  trace.texts.clear();
  return is_for_machines;
}

}  // namespace

std::vector<Part> supplied_parts() {
  std::vector<Part> parts;
  if (adapter_settings.has_codec) parts.push_back(Part::codec);
  if (adapter_settings.has_machine) parts.push_back(Part::machine);
  return parts;
}

std::vector<StoredCases> whole_corpus() {
  std::vector<std::string> paths;
  for (const char* const* path = adapter_settings.corpus; *path != nullptr; ++path) {
    paths.emplace_back(*path);
  }
  return load_corpus(paths);
}

Outcome gate_part(Part part) {
  // The step target and the corpus start from any string, and the gate is no easier than they are.
  GateOptions options{
      .seed = adapter_settings.seed, .fuzz_strings = true, .samples = strings_of(whole_corpus())};
  if (adapter_settings.cases > 0) options.cases = adapter_settings.cases;
  if (part == Part::codec) return run_codec_gate(setting_of(part), options);
  if (subjects_of(part).comparison == Comparison::conform) options.search = conform_search;
  return run_gate(setting_of(part), options);
}

Outcome replay_part(Part part, std::vector<StoredCases> corpus) {
  for (StoredCases& stored : corpus) {
    std::vector<Trace> narrowed;
    for (Trace& trace : stored.traces) {
      if (narrow(trace, part)) narrowed.push_back(std::move(trace));
    }
    stored.traces = std::move(narrowed);
    if (stored.traces.empty() && !stored.file.unreadable) {
      stored.file.skipped = fmt::format("it holds nothing for a {}", name_of(part));
    }
  }
  return run_replay(setting_of(part), corpus);
}

}  // namespace lsncheck

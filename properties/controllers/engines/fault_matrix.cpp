#include "controllers/engines/fault_matrix.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "controllers/engines/replay.hpp"
#include "support/errors.hpp"

namespace lsncheck {
namespace {

Detection detection_of(const Outcome& outcome) {
  if (outcome.error) throw CannotJudge(*outcome.error);
  if (outcome.findings.empty()) return {.ran = true};
  const Finding& first = outcome.findings.front();
  return {true, first.violation.property, first.case_number, first.trace.size()};
}

Detection worst_over_seeds(const MatrixOptions& options,
                           const std::function<Detection(std::uint64_t)>& run) {
  Detection worst = run(options.seed);
  for (std::uint64_t i = 1; i < options.seeds && worst.caught(); ++i) {
    Detection one = run(options.seed + i);
    if (!one.caught()) return one;
    worst.cases = std::max(worst.cases, one.cases);
    worst.length = std::max(worst.length, one.length);
  }
  return worst;
}

Detection by_explorer(const Setting& setting, Set<Property> sought, const MatrixOptions& options) {
  return detection_of(run_explorer(setting, {.bounds = {options.records}, .sought = sought}));
}

void run_rapidcheck(MatrixRow& row, const Setting& setting, const MatrixOptions& options) {
  const std::uint64_t usual =
      row.comparison == Comparison::none ? default_outside_cases : default_cases;
  GateOptions gate{
      .cases = options.cases.value_or(usual), .search = std::nullopt, .first_only = true};
  std::map<Property, std::size_t> longest;
  row.rapidcheck = worst_over_seeds(options, [&](std::uint64_t seed) {
    gate.seed = seed;
    Detection one = detection_of(run_gate(setting, gate));
    if (one.property) longest[*one.property] = std::max(longest[*one.property], one.length);
    return one;
  });
  for (const auto& [property, length] : longest) {
    // The explorer has no use for strings, and would search to the end to learn so.
    if (!row.explorer.caught() || codec_properties.contains(property)) continue;
    const Detection shortest = row.explorer.property == property
                                   ? row.explorer
                                   : by_explorer(setting, {property}, options);
    if (!shortest.caught()) continue;
    row.excess = std::max(row.excess.value_or(0), length - std::min(length, shortest.length));
  }
}

MatrixRow run_row(Fault fault, Comparison comparison, const MatrixOptions& options,
                  std::span<const StoredCases> corpus) {
  MatrixRow row{fault, comparison};
  if (options.libfuzzer) {
    row.libfuzzer = worst_over_seeds(
        options, [&](std::uint64_t seed) { return options.libfuzzer(fault, comparison, seed); });
  }
  // An unsanitized run would show nothing, and a sanitized one would end there.
  if (entry_of(fault).kind == FaultKind::memory) return row;
  const Setting setting{[=] { return fault_subjects(fault, comparison); }};
  row.explorer = by_explorer(setting, Set<Property>::all(), options);
  run_rapidcheck(row, setting, options);
  row.corpus = detection_of(run_replay(setting, corpus, true));
  return row;
}

}  // namespace

bool MatrixRow::must_catch() const {
  const FaultKind kind = entry_of(fault).kind;
  return kind == FaultKind::harmful ||
         (kind != FaultKind::memory && comparison == Comparison::exact);
}

bool MatrixRow::survived() const {
  if (entry_of(fault).kind == FaultKind::memory) return libfuzzer.ran && !libfuzzer.caught();
  return must_catch() && !rapidcheck.caught() && !explorer.caught();
}

Verdict verdict_of(std::span<const MatrixRow> rows) {
  if (std::ranges::any_of(rows, &MatrixRow::survived)) return Verdict::fail;
  const auto ran = [](const MatrixRow& row) { return row.rapidcheck.ran || row.libfuzzer.ran; };
  return std::ranges::any_of(rows, ran) ? Verdict::pass : Verdict::inconclusive;
}

std::vector<MatrixRow> run_fault_matrix(const MatrixOptions& options,
                                        std::span<const StoredCases> corpus) {
  std::vector<MatrixRow> rows;
  for (const Fault fault : options.faults.values()) {
    options.show_progress(fmt::format("planting {}", name_of(fault)));
    rows.push_back(run_row(fault, Comparison::exact, options, corpus));
    if (!is_in_codec(fault)) {
      rows.push_back(run_row(fault, Comparison::none, options, corpus));
    }
  }
  return rows;
}

}  // namespace lsncheck

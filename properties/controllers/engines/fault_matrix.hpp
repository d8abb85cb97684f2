// Runs each engine against each planted fault, to measure what the gate catches.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "controllers/engines/gate.hpp"
#include "controllers/faults/fault.hpp"
#include "controllers/storage/corpus.hpp"

namespace lsncheck {

/// How one engine did against one fault.
struct Detection {
  bool ran = false;
  std::optional<Property> property;  ///< The first to be violated. Absent if the engine missed.
  std::uint64_t cases = 0;           ///< Cases, worlds or files, up to the one that failed.
  std::size_t length = 0;            ///< Of the counterexample, once shrunk.
  std::string report;                ///< In place of a property: what a sanitizer found.

  bool caught() const { return property || !report.empty(); }
};

/// Runs an engine that lies outside this library against one fault, with one seed.
using FuzzFault = std::function<Detection(Fault, Comparison, std::uint64_t seed)>;

struct MatrixRow {
  Fault fault{};
  Comparison comparison = Comparison::exact;  ///< With agreement, or the invariants alone.
  /// Over several seeds: the first seed's property, the most cases and the greatest length. A miss
  /// with any seed is a miss.
  Detection rapidcheck;
  Detection explorer;
  Detection corpus;
  Detection libfuzzer;  ///< Over several seeds, as `rapidcheck`.
  /// The most events by which a trace from RapidCheck, once shrunk, is longer than the explorer's
  /// shortest for the same property. Absent where the explorer has none.
  std::optional<std::size_t> excess;

  /// Whether this row's properties can see the fault at all.
  bool must_catch() const;
  /// Whether `lsncheck check`, which is the first two engines, would have passed it; or, for a
  /// fault that only a sanitizer can see, whether the fuzz targets ran and passed it.
  bool survived() const;
};

/// Fails if a fault survived, and is inconclusive if no engine ran.
Verdict verdict_of(std::span<const MatrixRow> rows);

struct MatrixOptions {
  Set<Fault> faults = Set<Fault>::all();
  std::uint64_t seed = 0;
  std::uint64_t seeds = 1;                  ///< How many, counting up from `seed`.
  std::optional<std::uint64_t> cases;       ///< By default, what `check` gives such a subject.
  unsigned records = default_gate_records;  ///< The explorer's bound.
  FuzzFault libfuzzer;                      ///< Without it, that column is not run.
  ShowProgress show_progress = [](std::string_view) {};
};

/// A row for each fault with agreement, and one more for a machine's with the invariants alone.
std::vector<MatrixRow> run_fault_matrix(const MatrixOptions& options,
                                        std::span<const StoredCases> corpus);

}  // namespace lsncheck

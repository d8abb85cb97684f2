#include "fuzz/campaign/fault_fuzzing.hpp"

#include <fmt/core.h>

#include "controllers/engines/shrinker.hpp"
#include "controllers/generators/fuzz_inputs.hpp"
#include "fuzz/campaign/listing.hpp"
#include "fuzz/campaign/targets.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace lsncheck {
namespace {

constexpr std::uint64_t harmless_runs = 500;

std::vector<std::string> targets_for(Fault fault, Comparison comparison) {
  if (comparison == Comparison::none) return {"world"};
  if (is_in_codec(fault)) return {"codec", "state"};
  return {"step", "world"};
}

Detection fuzz_fault(const Targets& targets, std::uint64_t seed, std::uint64_t runs) {
  Detection result{.ran = true};
  const TargetOptions& options = targets.options();
  // The invariants are not meant to see such a fault, so whatever this row is given, it spends.
  if (options.comparison == Comparison::none &&
      entry_of(*options.fault).kind != FaultKind::harmful) {
    runs = std::min(runs, harmless_runs);
  }
  for (const std::string& target : targets_for(*options.fault, options.comparison)) {
    const Scratch failures;
    const auto run = targets.start(
        target, failures.path() / "",
        {fmt::format("-seed={}", engine_seed(seed, 0)), fmt::format("-runs={}", runs)});
    run->finish(0);
    result.cases += run->status().executions;
    if (run->succeeded() && run->status().fuzzing) continue;

    const std::optional<Cause> cause = cause_in(target, run->log());
    const auto inputs = entries_of(failures.path());
    if (!cause || inputs.empty()) {
      throw CannotJudge(fmt::format("fuzz_{} {}:", target, run->ending()), run->log());
    }
    Trace trace = decoding_target(target)->decode(read_file(inputs.front(), replay_bytes_max));
    result.property = named<Property>(cause->kind);
    if (result.property) {
      trace = shrink(std::move(trace), *result.property, targets.own_subjects());
    } else {
      result.report = cause->kind;
    }
    result.length = trace.size();
    break;
  }
  return result;
}

}  // namespace

FuzzFault fault_fuzzer(const std::filesystem::path& folder, std::uint64_t runs) {
  const Targets built({.folder = folder, .fault = Fault{}, .symbolize = false});
  if (!std::ranges::all_of(fuzz_targets(),
                           [&](const auto& each) { return built.has(each.name); })) {
    return nullptr;
  }
  built.subject();  // Targets that ignore the fault would seem to miss every one.
  return [folder, runs](Fault fault, Comparison comparison, std::uint64_t seed) {
    return fuzz_fault(
        Targets({.folder = folder, .fault = fault, .comparison = comparison, .symbolize = false}),
        seed, runs);
  };
}

}  // namespace lsncheck

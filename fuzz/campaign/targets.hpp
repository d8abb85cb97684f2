// The built fuzz targets, and the one way in which each is started.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "controllers/checks/subjects.hpp"
#include "fuzz/campaign/cause.hpp"
#include "fuzz/campaign/target_run.hpp"
#include "support/scratch.hpp"

namespace lsncheck {

struct TargetOptions {
  std::filesystem::path folder;  ///< Holds fuzz_NAME for each target.
  std::optional<Fault> fault;
  Comparison comparison = Comparison::exact;  ///< For a planted fault.
  std::uint64_t timeout_seconds = 30;         ///< For one input.
  std::uint64_t memory_megabytes = 2048;
  bool symbolize = true;  ///< Source lines in reports. That takes longer than most short runs.
};

/// How one input failed.
struct InputFailure {
  Cause cause;
  std::string log;
};

/// How one trace did in a target.
struct TraceResult {
  std::optional<InputFailure> failure;
  std::optional<std::string> skipped;  ///< Why it says nothing of the target's subject.
};

class Targets {
 public:
  explicit Targets(TargetOptions options);

  const TargetOptions& options() const { return options_; }
  bool has(std::string_view target) const;
  /// Throws CannotJudge unless it is a target, and is built.
  void require(std::string_view target) const;
  /// A built target that can judge a trace.
  std::string trace_target() const;

  /// Differs once the target has been built anew.
  std::string build_of(std::string_view target) const;
  /// The limits for one input, as in "30s-2048m".
  std::string limits() const;
  /// The subject's name, as the targets print it. Throws CannotJudge if they ignore the planted
  /// fault.
  std::string subject() const;
  /// What the project's own targets are linked with.
  Subjects own_subjects() const;

  /// Starts a target with the flags that every run needs, and then these flags and folders. It
  /// keeps a failing input under a name that begins with `failure_prefix`.
  std::unique_ptr<TargetRun> start(std::string_view target, const std::string& failure_prefix,
                                   const std::vector<std::string>& flags,
                                   const std::vector<std::filesystem::path>& folders = {}) const;

  /// Runs one input in a new process.
  std::optional<InputFailure> try_input(std::string_view target, std::string_view bytes) const;
  /// The same for a trace, which need not be one that any input decodes to.
  TraceResult try_trace(const Trace& trace) const;
  /// The same for each of many, in one process as long as all of them pass.
  std::vector<TraceResult> try_traces(std::span<const Trace> traces) const;

 private:
  std::filesystem::path program(std::string_view target) const;
  std::vector<std::string> command(std::string_view target) const;
  Environment environment(bool traces) const;
  std::unique_ptr<TargetRun> run_inputs(std::string_view target,
                                        std::span<const std::string> inputs, bool traces) const;

  TargetOptions options_;
  Scratch scratch_;
};

/// Whether the target runs the code in which the fault is planted.
bool can_see(std::string_view target, Fault fault);

/// The `number`th of the seeds that libFuzzer is given for one `seed`. No two of the first two
/// billion are the same, and none is 0, which it would take for "random".
std::uint32_t engine_seed(std::uint64_t seed, std::uint64_t number);

}  // namespace lsncheck

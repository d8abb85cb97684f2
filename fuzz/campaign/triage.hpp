// Groups failing inputs by cause, and makes one confirmed, minimized finding for each cause.
#pragma once

#include <map>
#include <set>

#include "fuzz/campaign/summary.hpp"
#include "fuzz/campaign/targets.hpp"

namespace lsncheck {

class Triage {
 public:
  /// Findings, and the count of mended inputs, go into `summary`.
  Triage(const Targets& targets, const CampaignFolder& folder, FuzzSummary& summary)
      : targets_(targets), folder_(folder), summary_(summary) {}

  /// What the name of a failing input must begin with, for the target as it is now built.
  std::string failure_prefix(const std::string& target, std::uint64_t slice) const;

  /// Takes an input that has just failed, with the target's log. True if its cause is new.
  bool take_fresh(const std::string& target, const std::filesystem::path& input,
                  const std::string& log);

  /// Takes each failing input in the folder that has not been taken, from however long ago.
  void take_stored();

  /// Runs the traces in a folder, which libFuzzer cannot read. One that fails for a cause not met
  /// yet is a finding as it stands, and is counted in `target`'s row.
  void try_traces_in(const std::filesystem::path& folder, const std::string& target);

  std::uint64_t causes_met_by(const std::string& target) const;

 private:
  std::string build_and_limits(const std::string& target) const;
  Trace shrink_in_target(const Trace& trace, FuzzFinding& finding) const;
  FuzzFinding* known(const Cause& cause);
  bool take(const std::string& target, const std::filesystem::path& input);
  bool is_repeat(const std::string& target, const std::filesystem::path& input, const Cause& cause);
  std::filesystem::path log_of(const std::string& target, const std::filesystem::path& input) const;
  Cause recorded_cause(const std::string& target, const std::filesystem::path& input) const;
  bool explain(FuzzFinding& finding, const std::string& bytes) const;
  void keep_minimized(FuzzFinding& finding, std::string bytes) const;

  const Targets& targets_;
  const CampaignFolder& folder_;
  FuzzSummary& summary_;
  std::set<std::filesystem::path> taken_;
  std::map<std::string, std::set<std::string>> causes_by_target_;
};

}  // namespace lsncheck

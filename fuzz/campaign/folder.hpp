// A campaign's folder, which holds its whole state. docs/fuzzing.md gives the layout.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace lsncheck {

inline constexpr int campaign_version = 1;

/// What one build of one target has done in the current round.
struct TargetTally {
  std::string build;
  std::string limits;  ///< Of time and memory, for one input.
  double seconds = 0;  ///< Summed over its processes.
  std::uint64_t executions = 0;
  std::uint64_t edges = 0;
  std::uint64_t features = 0;
  std::uint64_t inputs = 0;
};

struct CampaignState {
  std::string subject;
  std::string corpus;  ///< The folder that this round started from.
  bool finished = false;
  std::uint64_t slices = 0;  ///< Processes started, in all rounds. Each has a seed of its own.
  std::map<std::string, TargetTally> targets;
};

/// The inputs that a campaign has kept for their coverage.
std::filesystem::path campaign_corpus(const std::filesystem::path& campaign,
                                      std::string_view target);

/// The folder itself if it is a campaign's, and those of its shards. Throws CannotJudge if there
/// are none, or this release cannot read one.
std::vector<std::filesystem::path> campaigns_at(const std::filesystem::path& folder);

class CampaignFolder {
 public:
  /// Opens or begins a campaign. Throws CannotJudge if the folder holds something else, belongs to
  /// another subject, or is in use.
  CampaignFolder(std::filesystem::path path, const std::string& subject);
  CampaignFolder(const CampaignFolder&) = delete;
  ~CampaignFolder();

  CampaignState state;
  void save() const;

  const std::filesystem::path& path() const { return path_; }
  /// Failing inputs, which libFuzzer writes itself, so that none is lost if lsncheck is killed.
  std::filesystem::path failures(std::string_view target) const {
    return path_ / "failures" / target;
  }
  std::filesystem::path findings() const { return path_ / "findings"; }
  std::filesystem::path logs() const { return path_ / "logs"; }

 private:
  void open(const std::string& subject);

  std::filesystem::path path_;
  int lock_ = -1;
};

}  // namespace lsncheck

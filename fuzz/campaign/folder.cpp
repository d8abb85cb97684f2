#include "fuzz/campaign/folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstring>
#include <nlohmann/json.hpp>

#include "fuzz/campaign/listing.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/output/json.hpp"
#include "support/report_format.hpp"

namespace lsncheck {

namespace {

namespace fs = std::filesystem;

constexpr const char* marker = "campaign.json";
constexpr const char* version_key = "lsncheck-campaign";

/// Not every folder of format 1 has the keys "corpus" and "limits".
CampaignState state_of(const Json& json) {
  CampaignState state{json.at("subject"), json.value("corpus", ""), json.at("finished"),
                      json.at("slices")};
  for (const auto& [name, tally] : json.at("targets").items()) {
    state.targets[name] = {tally.at("build"),      tally.value("limits", ""), tally.at("seconds"),
                           tally.at("executions"), tally.at("edges"),         tally.at("features"),
                           tally.at("inputs")};
  }
  return state;
}

CampaignState read_state(const fs::path& folder) {
  const std::string file = folder / marker;
  try {
    const Json json = parse_json(read_file(file, 1 << 20), file);
    const int version = json.at(version_key);
    if (version <= campaign_version) return state_of(json);
    throw CannotJudge(fmt::format("{}: this is campaign format {}, and this release reads up to {}",
                                  file, version, campaign_version));
  } catch (const Json::exception& error) {
    throw CannotJudge(fmt::format("{}: not the state of a campaign ({})", file, error.what()));
  }
}

bool is_shard(const fs::path& entry) { return entry.filename().string().starts_with("shard-"); }

}  // namespace

fs::path campaign_corpus(const fs::path& campaign, std::string_view target) {
  return campaign / "corpus" / target;
}

std::vector<fs::path> campaigns_at(const fs::path& folder) {
  std::vector<fs::path> campaigns = entries_of(folder);
  campaigns.push_back(folder);
  std::erase_if(campaigns, [](const fs::path& each) { return !exists(each / marker); });
  if (campaigns.empty()) {
    throw CannotJudge(
        fmt::format("{}: not the folder of a campaign: no {}", folder.string(), marker));
  }
  for (const fs::path& campaign : campaigns) read_state(campaign);
  return campaigns;
}

CampaignFolder::CampaignFolder(fs::path path, const std::string& subject) : path_(std::move(path)) {
  for (const fs::path& entry :
       exists(path_ / marker) ? std::vector<fs::path>() : entries_of(path_)) {
    // A campaign that was killed as it began may have left a draft of its marker.
    if (is_shard(entry) || entry.filename().string().starts_with(marker) || report_format_of(entry))
      continue;
    throw CannotJudge(path_.string() + ": holds files, and no campaign; give --out a new folder");
  }
  std::error_code error;
  create_directories(path_, error);
  // The kernel lets go of the lock however we end.
  lock_ = ::open((path_ / ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (lock_ < 0) {
    throw CannotJudge(fmt::format("{}: cannot write: {}", path_.string(),
                                  error ? error.message() : std::strerror(errno)));
  }
  try {
    open(subject);
  } catch (...) {
    close(lock_);
    throw;
  }
}

CampaignFolder::~CampaignFolder() { close(lock_); }

void CampaignFolder::open(const std::string& subject) {
  // Some cluster file systems have no locks, which is no reason to refuse them.
  if (flock(lock_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw CannotJudge(path_.string() + ": another campaign is running there");
  }
  state = exists(path_ / marker) ? read_state(path_) : CampaignState{subject};
  if (state.subject != subject) {
    throw CannotJudge(
        fmt::format("{}: holds a campaign against {}, not {}; give --out a new folder",
                    path_.string(), state.subject, subject));
  }
  save();
  if (!exists(path_ / ".gitignore")) write_file(path_ / ".gitignore", "*\n");
}

void CampaignFolder::save() const {
  Json json = {{version_key, campaign_version}, {"subject", state.subject},
               {"corpus", state.corpus},        {"finished", state.finished},
               {"slices", state.slices},        {"targets", Json::object()}};
  for (const auto& [name, tally] : state.targets) {
    json["targets"][name] = {{"build", tally.build},     {"limits", tally.limits},
                             {"seconds", tally.seconds}, {"executions", tally.executions},
                             {"edges", tally.edges},     {"features", tally.features},
                             {"inputs", tally.inputs}};
  }
  write_file(path_ / marker, json_text(json));
}

}  // namespace lsncheck

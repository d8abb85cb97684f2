#include "core/merge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace lsncheck {
namespace {

using Json = nlohmann::ordered_json;

constexpr int nesting_max = 32;
constexpr std::uint64_t shards_max = 100'000;

struct Summary {
  std::string path;
  Json run;  ///< All that the shards of one run have in common.
  std::uint64_t index = 0;
  bool finished = false;
  Merged part;
};

Summary read_summary(const std::string& path) {
  const auto limit_nesting = [&](int depth, Json::parse_event_t, const Json&) {
    if (depth > nesting_max)
      throw CannotJudge(fmt::format("{}: nested more than {} deep", path, nesting_max));
    return true;
  };
  const Json json = Json::parse(decode_text(read_file(path, summary_bytes_max)), limit_nesting);
  const Json& shard = json.at("shard");
  if (shard.is_null()) throw CannotJudge(path + ": this run was not given --shard");
  Summary summary{path,
                  Json::object(),
                  shard.at("index"),
                  false,
                  {json.at("command"), json.at("subject"), json.at("seed"), shard.at("count")}};
  if (summary.index < 1 || summary.index > summary.part.shards ||
      summary.part.shards > shards_max) {
    throw CannotJudge(path + ": no such shard");
  }
  for (const char* key :
       {"command", "subject", "seed", "comparison", "hazards", "without", "allowed"}) {
    summary.run[key] = json.value(key, Json());
  }
  summary.run["shard count"] = shard.at("count");
  summary.run["plan"] = shard.at("plan");

  for (const Json& finding : json.at("findings")) {
    const Json replay = finding.value("replay", Json());
    summary.part.findings.push_back(
        {finding.at("property"), finding.at("detail"), replay.is_null() ? "" : replay,
         finding.value("allowed", false), summary.index, finding.dump()});
  }
  for (const Json& count : json.at("counts")) {
    summary.part.counts.push_back(
        {count.at("group"), count.at("name"), count.at("count"), count.at("floor")});
  }
  const bool found = !std::ranges::all_of(summary.part.findings, &MergedFinding::allowed);
  summary.finished =
      json.at("verdict") == (found ? "fail" : "pass") && json.value("doubts", Json()).empty();
  return summary;
}

void require_same_run(const Summary& first, const Summary& other) {
  for (const auto& [key, value] : first.run.items()) {
    if (other.run.at(key) == value) continue;
    throw CannotJudge(fmt::format("{} and {} are not shards of one run: their {} is {} and {}",
                                  first.path, other.path, key, value.dump(),
                                  other.run.at(key).dump()));
  }
}

void add_part(Merged& merged, const Summary& summary) {
  merged.shards_finished += summary.finished ? 1 : 0;
  if (!summary.finished) {
    merged.doubts.push_back(
        fmt::format("shard {} ({}) did not finish", summary.index, summary.path));
  }
  std::ranges::copy(summary.part.findings, std::back_inserter(merged.findings));
  for (const Count& count : summary.part.counts) {
    const auto same = std::ranges::find_if(merged.counts, [&](const Count& other) {
      return other.group == count.group && other.name == count.name;
    });
    if (same == merged.counts.end()) {
      merged.counts.push_back(count);
    } else {
      same->count += count.count;
    }
  }
}

}  // namespace

Verdict Merged::verdict() const {
  if (shards == 0 || shards_finished < shards) return Verdict::inconclusive;
  if (!std::ranges::all_of(findings, &MergedFinding::allowed)) return Verdict::fail;
  return doubts.empty() ? Verdict::pass : Verdict::inconclusive;
}

Merged merge_shards(std::span<const std::string> paths) {
  std::vector<std::string> unreadable;
  std::map<std::uint64_t, Summary> summaries;
  for (const std::string& path : paths) {
    Summary summary;
    try {
      summary = read_summary(path);
    } catch (const Json::exception& error) {
      // A shard that was killed leaves its output empty or cut off.
      unreadable.push_back(
          fmt::format("{} is not a finished shard's --json output: {:.200}", path, error.what()));
      continue;
    } catch (const CannotJudge& error) {
      unreadable.emplace_back(error.what());
      continue;
    }
    if (!summaries.empty()) require_same_run(summaries.begin()->second, summary);
    if (const auto [twin, is_new] = summaries.emplace(summary.index, summary); !is_new) {
      throw CannotJudge(
          fmt::format("{} and {} are both shard {}", twin->second.path, path, summary.index));
    }
  }
  if (summaries.empty()) return {.doubts = unreadable};

  const Merged& first = summaries.begin()->second.part;
  Merged merged{.command = first.command,
                .subject = first.subject,
                .seed = first.seed,
                .shards = first.shards,
                .doubts = unreadable};
  for (std::uint64_t index = 1; index <= merged.shards; ++index) {
    if (summaries.contains(index)) {
      add_part(merged, summaries.at(index));
    } else {
      merged.doubts.push_back(fmt::format("shard {} of {} is missing", index, merged.shards));
    }
  }
  if (merged.verdict() != Verdict::pass) return merged;
  if (merged.counts.empty()) merged.doubts.emplace_back("no shard counted any work");
  for (const auto& [group, name, count, floor] : merged.counts) {
    if (count < floor)
      merged.doubts.push_back(fmt::format("too few: {} {} ({} of {})", group, name, count, floor));
  }
  return merged;
}

}  // namespace lsncheck

#include "core/merge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/output/json.hpp"
#include "support/text.hpp"

namespace lsncheck {
namespace {

struct ShardFile {
  std::string path;
  Json run;  ///< All that the shards of one run have in common.
  std::uint64_t index = 0;
  bool finished = false;
  Merged part;
};

ShardFile read_shard(const std::string& path) {
  const Json json = parse_json(decode_text(read_file(path, summary_bytes_max)), path);
  const Json& shard = json.at("shard");
  if (shard.is_null()) throw CannotJudge(path + ": this run was not given --shard");
  ShardFile file{path, Json::object(), shard.at("index")};
  file.part.command = json.at("command");
  file.part.subject = json.at("subject");
  file.part.seed = json.at("seed").get<std::uint64_t>();
  file.part.shards = shard.at("count");
  if (!Shard{file.index, file.part.shards}.is_valid()) throw CannotJudge(path + ": no such shard");
  for (const char* key :
       {"command", "subject", "seed", "comparison", "hazards", "without", "allowed"}) {
    file.run[key] = json.value(key, Json());
  }
  file.run["shard count"] = shard.at("count");
  file.run["plan"] = shard.at("plan");

  for (const Json& finding : json.at("findings")) {
    const Json replay = finding.value("replay", Json());
    file.part.findings.push_back({finding.value("name", finding.at("property")),
                                  finding.at("detail"), replay.is_null() ? "" : replay,
                                  finding.value("allowed", false), file.index, finding.dump()});
  }
  for (const Json& count : json.at("counts")) {
    file.part.counts.push_back(
        {count.at("group"), count.at("name"), count.at("count"), count.at("floor")});
  }
  if (const Json horizon = json.value("horizon", Json()); !horizon.is_null()) {
    file.part.horizon = {horizon.at("events"), horizon.at("runs"), horizon.at("crash_streak"),
                         horizon.at("idle_streak")};
  }
  file.finished = json.at("verdict") == (file.part.has_finding() ? "fail" : "pass") &&
                  json.value("doubts", Json()).empty();
  return file;
}

void require_same_run(const ShardFile& first, const ShardFile& other) {
  for (const auto& [key, value] : first.run.items()) {
    if (other.run.at(key) == value) continue;
    throw CannotJudge(fmt::format("{} and {} are not shards of one run: their {} is {} and {}",
                                  first.path, other.path, key, value.dump(),
                                  other.run.at(key).dump()));
  }
}

void add_part(Merged& merged, const ShardFile& file) {
  merged.shards_finished += file.finished ? 1 : 0;
  if (!file.finished) {
    merged.doubts.push_back(fmt::format("shard {} ({}) did not finish", file.index, file.path));
  }
  if (file.part.horizon) {
    if (!merged.horizon) merged.horizon.emplace();
    merged.horizon->extend(*file.part.horizon);
  }
  std::ranges::copy(file.part.findings, std::back_inserter(merged.findings));
  for (const Count& count : file.part.counts) {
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

bool Merged::has_finding() const { return !std::ranges::all_of(findings, &MergedFinding::allowed); }

Merged merge_shards(std::span<const std::string> paths) {
  std::vector<std::string> unreadable;
  std::map<std::uint64_t, ShardFile> files;
  for (const std::string& path : paths) {
    ShardFile file;
    try {
      file = read_shard(path);
    } catch (const Json::exception& error) {
      // A shard that was killed leaves its output empty or cut off.
      unreadable.push_back(
          fmt::format("{} is not a finished shard's --json output: {:.200}", path, error.what()));
      continue;
    } catch (const CannotJudge& error) {
      unreadable.emplace_back(error.what());
      continue;
    }
    if (!files.empty()) require_same_run(files.begin()->second, file);
    if (const auto [other, is_new] = files.emplace(file.index, file); !is_new) {
      throw CannotJudge(
          fmt::format("{} and {} are both shard {}", other->second.path, path, file.index));
    }
  }
  Merged merged;
  merged.doubts = unreadable;
  if (files.empty()) {
    merged.error = "no shard could be read";
    return merged;
  }

  const Merged& first = files.begin()->second.part;
  merged.command = first.command;
  merged.subject = first.subject;
  merged.seed = first.seed;
  merged.shards = first.shards;
  for (std::uint64_t index = 1; index <= merged.shards; ++index) {
    if (files.contains(index)) {
      add_part(merged, files.at(index));
    } else {
      merged.doubts.push_back(fmt::format("shard {} of {} is missing", index, merged.shards));
    }
  }
  if (merged.shards_finished < merged.shards) merged.error = "not every shard finished";
  if (merged.error || merged.has_finding()) return merged;
  if (merged.counts.empty()) merged.doubts.emplace_back("no shard counted any work");
  for (const Count& count : merged.shortfalls())
    merged.doubts.push_back("too few: " + count.text());
  return merged;
}

}  // namespace lsncheck

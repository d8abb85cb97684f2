#include "report/summary.hpp"

#include <nlohmann/json.hpp>

namespace lsncheck {

Json summary_json(std::string_view command, const Summary& summary, Verdict verdict) {
  Json json = {{"command", command},         {"verdict", name_of(verdict)},
               {"subject", summary.subject}, {"seed", or_null(summary.seed)},
               {"shard", nullptr},           {"error", or_null(summary.error)},
               {"doubts", summary.doubts},   {"findings", Json::array()},
               {"counts", Json::array()}};
  if (const auto& shard = summary.shard) {
    json["shard"] = {{"index", shard->index}, {"count", shard->count}, {"plan", summary.plan}};
  }
  for (const auto& [group, name, count, floor] : summary.counts) {
    json["counts"].push_back(
        {{"group", group}, {"name", name}, {"count", count}, {"floor", floor}});
  }
  return json;
}

JunitCase conclusive_case(Verdict verdict, std::string message, std::string details) {
  using enum JunitCase::Status;
  return {"the run is conclusive", verdict == Verdict::inconclusive ? error : passed,
          std::move(message), std::move(details)};
}

}  // namespace lsncheck

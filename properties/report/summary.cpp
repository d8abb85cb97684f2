#include "report/summary.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "support/text.hpp"

namespace lsncheck {

Json summary_json(std::string_view command, const Summary& summary, Verdict verdict) {
  Json json = {{"command", command},         {"verdict", name_of(verdict)},
               {"subject", summary.subject}, {"seed", or_null(summary.seed)},
               {"shard", nullptr},           {"error", or_null(summary.error)},
               {"doubts", summary.doubts},   {"findings", Json::array()},
               {"counts", Json::array()},    {"horizon", nullptr}};
  if (const auto& shard = summary.shard) {
    json["shard"] = {{"index", shard->index}, {"count", shard->count}, {"plan", summary.plan}};
  }
  if (const auto& horizon = summary.horizon) {
    json["horizon"] = {{"events", horizon->events},
                       {"runs", horizon->runs},
                       {"crash_streak", horizon->crash_streak},
                       {"idle_streak", horizon->idle_streak}};
  }
  for (const auto& [group, name, count, floor] : summary.counts) {
    json["counts"].push_back(
        {{"group", group}, {"name", name}, {"count", count}, {"floor", floor}});
  }
  return json;
}

std::string horizon_text(const Horizon& horizon) {
  return fmt::format("traces of up to {} and {}, with streaks of up to {} and {}",
                     counted(horizon.events, "event"), counted(horizon.runs, "run"),
                     counted(horizon.crash_streak, "crashed run"),
                     counted(horizon.idle_streak, "idle run"));
}

JunitCase conclusive_case(Verdict verdict, std::string message, std::string details) {
  using enum JunitCase::Status;
  return {"the run is conclusive", verdict == Verdict::inconclusive ? error : passed,
          std::move(message), std::move(details)};
}

}  // namespace lsncheck

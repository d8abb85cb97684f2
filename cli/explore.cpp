#include "commands.hpp"
#include "controllers/engines/explorer.hpp"
#include "judging.hpp"

namespace lsncheck::cli {
namespace {

constexpr unsigned usual_records = 4;
constexpr Bounds outside_bounds = {3, 12};

struct ExploreArguments {
  Judging judging;
  SearchOptions search{.seconds_max = 600};
  std::optional<unsigned> records;
};

Exit run_explore(const ExploreArguments& arguments) {
  const bool outside = arguments.judging.is_outside();
  SearchOptions search = arguments.search;
  search.bounds.records =
      arguments.records.value_or(outside ? outside_bounds.records : usual_records);
  if (outside && !search.bounds.depth) search.bounds.depth = outside_bounds.depth;
  return arguments.judging.run(
      [&](const Setting& setting) { return run_explorer(setting, search); });
}

}  // namespace

void add_explore(Command program) {
  Command explore = program.subcommand(
      "explore", "Search every interleaving within bounds, for a shortest counterexample",
      "lsncheck explore --records 3 --hazard concurrent-runs");
  auto& arguments = explore.arguments<ExploreArguments>();
  SearchOptions& search = arguments.search;
  explore.number("--records", arguments.records, 0, 32,
                 "Log records in a trace (default 4, or 3 for a controller)");
  explore.number("--depth", search.bounds.depth, 0, 1000,
                 "Events in a trace (default: any number, or 12 for a controller)");
  explore.duration("--time", search.seconds_max, "Stop, incomplete, after this long (default 10m)");
  explore.number("--memory", 1, 1 << 24, "Stop, incomplete, at this many MiB (default 2048)",
                 [&search](std::uint64_t mebibytes) { search.bytes_max = mebibytes << 20; });
  arguments.judging.add_options(explore, "explore", true);
  explore.on_run([&arguments] { return run_explore(arguments); });
}

}  // namespace lsncheck::cli

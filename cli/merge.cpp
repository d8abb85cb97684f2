
#include "commands.hpp"
#include "report/merged.hpp"
#include "support/console.hpp"

namespace lsncheck::cli {
namespace {

struct MergeArguments {
  std::vector<std::string> paths;
  bool json = false;
  WriteReport write_junit;
};

Exit run_merge(const MergeArguments& arguments) {
  if (arguments.paths.empty()) throw CannotJudge("name the shards' --json outputs");
  const Merged merged = merge_shards(arguments.paths);
  print_output(arguments.json ? merged_json(merged) : merged_text(merged));
  arguments.write_junit([&] { return merged_junit(merged); });
  return exit_of(merged.verdict());
}

}  // namespace

void add_merge(Command program) {
  Command merge =
      program.subcommand("merge", "Join the shards of a check or a campaign into one verdict",
                         "lsncheck merge results/shard-*.json");
  auto& arguments = merge.arguments<MergeArguments>();
  merge.positionals("FILE", arguments.paths, "What each shard printed with --json");
  merge.flag("--json", arguments.json, "Print the verdict as JSON");
  arguments.write_junit = merge.report(ReportFormat::junit, "Also write JUnit XML");
  merge.on_run([&arguments] { return run_merge(arguments); });
}

}  // namespace lsncheck::cli

#include <fmt/core.h>

#include <algorithm>

#include "../commands.hpp"
#include "../locations.hpp"
#include "../options.hpp"
#include "controllers/generators/fuzz_inputs.hpp"
#include "fuzz/campaign/campaign.hpp"
#include "fuzz/campaign/rerun.hpp"
#include "fuzz_report.hpp"
#include "live_table.hpp"
#include "support/console.hpp"
#include "support/interrupt.hpp"
#include "support/text.hpp"
#include "target_folder.hpp"

namespace lsncheck::cli {
namespace {

struct FuzzArguments {
  std::string program;
  std::vector<std::string> names;
  TargetFolder folder;
  TargetOptions targets;
  Seeding seeding;
  CampaignOptions campaign;
  std::uint64_t seconds = 0;
  std::optional<std::string> out;
  std::optional<std::string> corpus;
  std::optional<std::string> replay;
  WriteReport write_junit;
  bool json = false;
};

/// Those named, in the usual order so that shards agree. By default all that can see the subject.
std::vector<std::string> chosen_targets(const FuzzArguments& arguments, const Targets& targets) {
  const auto is_blind = [&](const std::string& name) {
    return arguments.targets.fault && !can_see(name, *arguments.targets.fault);
  };
  for (const std::string& name : arguments.names) {
    targets.require(name);
    if (is_blind(name))
      throw CannotJudge(name + " never runs the code in which that fault is planted");
  }
  std::vector<std::string> chosen = target_names();
  std::erase_if(chosen, [&](const std::string& name) {
    if (!arguments.names.empty()) return std::ranges::count(arguments.names, name) == 0;
    // Somebody else's folder holds only the targets that their code has.
    return is_blind(name) || (arguments.folder.named() && !targets.has(name));
  });
  if (chosen.empty()) {
    targets.trace_target();  // If nothing is built, this says what is needed.
    throw CannotJudge(
        "none of the targets that are built runs the code in which that fault is planted");
  }
  return chosen;
}

FuzzSummary campaign_with_progress(const FuzzArguments& arguments, const Targets& targets) {
  CampaignOptions options = arguments.campaign;
  if (options.runs && arguments.seconds > 0) throw CannotJudge("give --time or --runs, not both");
  if (arguments.seconds > 0) options.seconds = arguments.seconds;
  const std::optional<Fault>& fault = arguments.targets.fault;
  options.out =
      arguments.out.value_or(fault ? fmt::format("campaign-{}", name_of(*fault)) : "campaign");
  if (options.out.empty()) throw CannotJudge("--out needs the name of a folder");
  options.targets = chosen_targets(arguments, targets);
  options.corpus = arguments.corpus ? *arguments.corpus : own_corpus();
  options.seed = arguments.seeding.seed();
  options.shard = arguments.seeding.shard();
  LiveTable table;
  options.show_progress = [&](const FuzzSummary& summary) { table.show(summary); };
  return run_campaign(targets, options);
}

FuzzSummary run_as_asked(const FuzzArguments& arguments) {
  TargetOptions options = arguments.targets;
  options.folder = arguments.folder.path();
  const Targets targets(options);
  if (!arguments.replay) return campaign_with_progress(arguments, targets);
  if (!arguments.names.empty() || arguments.out || arguments.corpus || arguments.seconds > 0 ||
      arguments.campaign.runs || arguments.seeding.shard()) {
    throw CannotJudge(
        "--replay runs no campaign, and takes no target, --out, --corpus, --time, --runs or "
        "--shard");
  }
  return rerun(targets, std::vector{*arguments.replay});
}

std::string replay_command(const FuzzArguments& arguments, const FuzzFinding& finding) {
  const std::string file = finding.file.starts_with('-') ? "./" + finding.file : finding.file;
  const TargetOptions& options = arguments.targets;
  std::vector<std::string> words = {arguments.program, "replay", file};
  const auto add = [&](const char* flag, std::string_view value) {
    words.insert(words.end(), {flag, std::string(value)});
  };
  if (finding.needs_target) {
    words = {arguments.program, "fuzz", "--replay", file};
    if (const auto folder = arguments.folder.named()) add("--targets", *folder);
    if (finding.cause.kind == "timeout") add("--timeout", std::to_string(options.timeout_seconds));
    if (finding.cause.kind == "out-of-memory")
      add("--memory", std::to_string(options.memory_megabytes));
  }
  if (options.fault) add("--fault", name_of(*options.fault));
  return shell_line(words);
}

Exit run_fuzz(const FuzzArguments& arguments) {
  defer_interrupts();
  const FuzzSummary summary = run_as_asked(arguments);
  const FuzzReport report{summary,
                          [&](const FuzzFinding& each) { return replay_command(arguments, each); }};
  print_output(arguments.json ? fuzz_json(report) : fuzz_text(report));
  for (const std::string& doubt : summary.doubts) {
    print_error(fmt::format("lsncheck: {}\n", printable_lines(doubt)));
  }
  arguments.write_junit([&] { return fuzz_junit(report); });
  return exit_of(summary.verdict());
}

}  // namespace

void add_fuzz(Command program) {
  Command fuzz = program.subcommand("fuzz", "Run a libFuzzer campaign, or resume one",
                                    "lsncheck fuzz --time 8h --jobs 4 --out overnight");
  auto& arguments = fuzz.arguments<FuzzArguments>();
  arguments.program = fuzz.program();
  std::string names;
  for (const std::string& name : target_names()) names += name + " ";
  fuzz.positionals("TARGET", arguments.names, "Any of " + names + "(default: all)");
  fuzz.duration("--time", arguments.seconds, "How long the whole campaign runs (default 10m)");
  fuzz.number("--runs", arguments.campaign.runs, 1, INT32_MAX,
              "Executions for each target, in place of --time");
  fuzz.number("--jobs", arguments.campaign.jobs, 1, 256, "Processes at once (default 1)");
  fuzz.text("--out", "DIR", arguments.out,
            "The campaign's folder (default campaign, or campaign-FAULT)");
  fuzz.text("--corpus", "DIR", arguments.corpus,
            "Start from this corpus (default: lsncheck's own)");
  fuzz.option("--fault", "NAME", "Fuzz a planted fault; `faults --list` names them",
              [&fault = arguments.targets.fault](const std::string& given) {
                fault = named<Fault>(given);
                if (!fault) throw CannotJudge("no such fault; `faults --list` names them");
              });
  arguments.seeding.add_seed(fuzz);
  arguments.seeding.add_shard(fuzz);
  fuzz.duration("--timeout", arguments.targets.timeout_seconds,
                "How long one input may take (default 30s)");
  fuzz.number("--memory", arguments.targets.memory_megabytes, 64, 1 << 20,
              "Megabytes for each process (default 2048)");
  arguments.folder.add_option(fuzz);
  fuzz.text("--replay", "PATH", arguments.replay,
            "Only run this file or folder in the sanitized targets");
  fuzz.flag("--json", arguments.json, "Print the summary as JSON");
  arguments.write_junit = fuzz.report(ReportFormat::junit, "Also write JUnit XML");
  fuzz.on_run([&arguments] { return run_fuzz(arguments); });
}

}  // namespace lsncheck::cli

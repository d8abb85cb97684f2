#include <fmt/core.h>

#include "../commands.hpp"
#include "../locations.hpp"
#include "corpus_report.hpp"
#include "fuzz/campaign/promote.hpp"
#include "support/console.hpp"
#include "support/interrupt.hpp"
#include "support/output/progress.hpp"
#include "support/text.hpp"
#include "target_folder.hpp"

namespace lsncheck::cli {
namespace {

struct CorpusArguments {
  std::optional<std::string> corpus;
  std::vector<std::string> paths;
  TargetFolder targets;
  std::string name;
  std::string guards;
  bool json = false;

  std::string folder() const { return corpus ? *corpus : own_corpus(); }
};

CorpusArguments& add_corpus_option(Command& command) {
  auto& arguments = command.arguments<CorpusArguments>();
  command.text("--corpus", "DIR", arguments.corpus, "The corpus (default: lsncheck's own)");
  return arguments;
}

void print(const CorpusReport& report, bool json) {
  print_output(json ? corpus_json(report) : corpus_text(report));
}

void add_corpus_list(Command corpus) {
  Command list = corpus.subcommand("list", "Count the files of each target, and check the limits",
                                   "lsncheck corpus list");
  CorpusArguments& arguments = add_corpus_option(list);
  list.flag("--json", arguments.json, "Print the counts as JSON");
  list.on_run([&arguments] {
    const std::vector<CorpusPart> parts = list_corpus(arguments.folder());
    const CorpusReport report{arguments.folder(), parts, corpus_complaints(parts)};
    print(report, arguments.json);
    return report.complaints.empty() ? Exit::holds : Exit::finding;
  });
}

std::vector<MergedTarget> merge_with_progress(const CorpusArguments& arguments) {
  if (arguments.paths.empty()) throw CannotJudge("name the folder of a campaign");
  defer_interrupts();
  Progress progress;
  return merge_corpus(Targets({arguments.targets.path()}), arguments.paths, arguments.folder(),
                      [&](std::string_view line) { progress.show(line); });
}

void add_corpus_merge(Command corpus) {
  Command merge = corpus.subcommand("merge", "Add campaigns' inputs, and keep a minimal set",
                                    "lsncheck corpus merge campaign");
  CorpusArguments& arguments = add_corpus_option(merge);
  merge.positionals("CAMPAIGN", arguments.paths, "Folders that `fuzz --out` wrote");
  arguments.targets.add_option(merge);
  merge.flag("--json", arguments.json, "Print the counts as JSON");
  merge.on_run([&arguments] {
    const std::vector<MergedTarget> merged = merge_with_progress(arguments);
    print({arguments.folder(), list_corpus(arguments.folder()), {}, merged}, arguments.json);
    return Exit::holds;
  });
}

void add_corpus_promote(Command corpus) {
  Command command = corpus.subcommand("promote", "Keep a finding as a named regression",
                                      "lsncheck corpus promote campaign/findings/agreement.trace "
                                      "--name carry --guards 'FF+1 carries'");
  CorpusArguments& arguments = add_corpus_option(command);
  command.positionals("FINDING", arguments.paths, "A trace, or an input in its target's folder");
  command.option(
      "--name", "NAME", "The regression's name",
      [&arguments](const std::string& given) { arguments.name = given; }, true);
  command.option(
      "--guards", "TEXT", "One line that says what it guards",
      [&arguments](const std::string& given) { arguments.guards = given; }, true);
  command.on_run([&arguments] {
    if (arguments.paths.size() != 1) throw CannotJudge("name one finding");
    const std::string path =
        promote(arguments.paths.front(), arguments.name, arguments.guards, arguments.folder());
    print_output(fmt::format("{}\n", printable(path)));
    return Exit::holds;
  });
}

}  // namespace

void add_corpus(Command program) {
  const Command corpus = program.subcommand(
      "corpus", "Merge campaigns, promote findings, count inputs", "lsncheck corpus list");
  add_corpus_list(corpus);
  add_corpus_merge(corpus);
  add_corpus_promote(corpus);
}

}  // namespace lsncheck::cli

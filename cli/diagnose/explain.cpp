#include <fmt/core.h>

#include <deque>

#include "../commands.hpp"
#include "diagnose/import/words.hpp"
#include "options.hpp"
#include "output.hpp"
#include "support/console.hpp"
#include "support/text.hpp"

namespace lsncheck::cli {
namespace {

using namespace diagnose;

constexpr std::size_t states_max = 10'000;

struct ExplainArguments {
  std::vector<std::string> strings;
  std::optional<std::string> file;
  ColumnChoices columns{.expect_states = true};
  ExplainOptions options;
  bool json = false;
};

Accept reading_into(std::optional<WrittenLsn>& reading) {
  return [&reading](const std::string& text) {
    reading = read_lsn(text);
    if (reading) return;
    throw CannotJudge(
        "expected an LSN in hex, as 0x0000025B000001BC0003, or as 0000025B:000001BC:0003");
  };
}

Exit run_explain(const ExplainArguments& arguments) {
  if (arguments.strings.empty() && !arguments.file) {
    throw CannotJudge("give a state string, --file FILE, or - for standard input");
  }
  std::deque<Export> exports;  // The explanations borrow from these.
  std::vector<Explained> all;
  const auto explain_file = [&](const std::string& path) {
    const Export& source = exports.emplace_back(open_export(path, arguments.columns));
    if (source.is_run_log() || source.rows.size() > states_max) {
      throw CannotJudge(
          fmt::format("{}: explain takes up to {}; for a history or a run log, use audit",
                      source.file, counted(states_max, "state string")));
    }
    for (const Row& row : source.rows) {
      all.push_back({explain(row.value, arguments.options), row.name, source.file, row.line});
    }
  };
  for (const std::string& text : arguments.strings) {
    if (text == "-") {
      explain_file(text);
    } else {
      all.push_back({explain(is_null(text) ? std::string_view() : text, arguments.options)});
    }
  }
  if (arguments.file) explain_file(*arguments.file);

  if (arguments.json) print_output(explain_json(all));
  Exit status = Exit::holds;
  for (const Explained& one : all) {
    if (!arguments.json)
      print_output(fmt::format("{}{}", &one == all.data() ? "" : "\n", explain_text(one)));
    if (!one.explanation.state) status = Exit::finding;
  }
  return status;
}

}  // namespace

void add_explain(Command program) {
  Command command = program.subcommand(
      "explain", "Say what a state string means, and what the next run will do",
      "lsncheck explain TFEND/CS/0x0000002A000001F00003/TS/2026-03-01T08:00:00.0000000/ "
      "--max-lsn 0000002A:00000208:0003 --capture-instance dbo_orders");
  auto& arguments = command.arguments<ExplainArguments>();
  ExplainOptions& options = arguments.options;
  options.now = clock_now();
  command.positionals("STRING", arguments.strings, "State strings, or - for standard input");
  command.text("--file", "FILE", arguments.file, "An export of the (name, state) table, or -");
  command.option("--max-lsn", "LSN", "sys.fn_cdc_get_max_lsn, or NULL",
                 [&options](const std::string& text) {
                   options.max_is_null = same_word(text, "NULL");
                   if (!options.max_is_null) reading_into(options.max)(text);
                 });
  command.option("--min-lsn", "LSN", "sys.fn_cdc_get_min_lsn", reading_into(options.min));
  command.option("--log-lsn", "LSN", "The end of the log", reading_into(options.log));
  add_capture_instance(command, options.capture_instance);
  command.flag("--net", options.net_changes, "The T-SQL reads net changes, not all changes");
  command.option("--now", "TIME", "UTC, for the age (default: the clock)",
                 [&options](const std::string& text) { options.now = time_argument(text); });
  add_state_columns(command, arguments.columns);
  command.flag("--json", arguments.json, "Print JSON in place of text");
  command.on_run([&arguments] { return run_explain(arguments); });
}

}  // namespace lsncheck::cli

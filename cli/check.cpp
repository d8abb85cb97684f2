#include <fmt/core.h>

#include "commands.hpp"
#include "controllers/engines/gate.hpp"
#include "controllers/storage/corpus.hpp"
#include "judging.hpp"
#include "locations.hpp"
#include "options.hpp"
#include "support/console.hpp"

namespace lsncheck::cli {
namespace {

// An outside controller's state may never repeat, so its search is cut off after about a second.
constexpr SearchOptions outside_search = {.bounds = {default_gate_records, 24},
                                          .steps_max = 20'000};

struct CheckArguments {
  Judging judging;
  Seeding seeding;
  GateOptions gate;
  std::optional<std::uint64_t> cases;
};

Exit run_check(const CheckArguments& arguments) {
  const Judging& judging = arguments.judging;
  GateOptions gate = arguments.gate;
  gate.seed = arguments.seeding.seed();
  gate.shard = arguments.seeding.shard();
  gate.cases =
      arguments.cases.value_or(judging.is_outside() ? default_outside_cases : default_cases);
  if (judging.is_outside()) gate.search = outside_search;
  if (gate.fuzz_strings) {
    if (!judging.conforms()) throw CannotJudge("--fuzz-strings goes with --conform");
    gate.samples = strings_of(load_corpus(std::vector{own_corpus()}));
  }
  return judging.run([&](const Setting& setting) {
    // At once, in case the run never gets to its report.
    if (!judging.prints_json()) print_output(fmt::format("seed {}\n\n", gate.seed));
    return run_gate(setting, gate);
  });
}

}  // namespace

void add_check(Command program) {
  Command check = program.subcommand(
      "check", "Run the gate: random traces, calls and strings, and a small exhaustive search",
      "lsncheck check --seed 1 --report report.html -- python3 controller.py");
  auto& arguments = check.arguments<CheckArguments>();
  arguments.seeding.add_seed(check);
  arguments.seeding.add_shard(check);
  check.number("--cases", arguments.cases, 0, std::uint64_t{1} << 48,
               fmt::format("Traces to run (default {}, or {} for a controller)", default_cases,
                           default_outside_cases));
  check.number("--jobs", arguments.gate.jobs, 1, 256,
               "Threads, each with its own controller (default 1)");
  check.flag("--fuzz-strings", arguments.gate.fuzz_strings,
             "With --conform: also start from typed, damaged and corpus strings");
  arguments.judging.add_options(check, "check", true);
  check.on_run([&arguments] { return run_check(arguments); });
}

}  // namespace lsncheck::cli

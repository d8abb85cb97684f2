#include "controllers/proof/command.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "controllers/proof/wrong_rules.hpp"
#include "support/quoting.hpp"
#include "support/text.hpp"

namespace lsncheck::proof {
namespace {

struct Options {
  bool help = false;
  bool list = false;
  const WrongRule* wrong = nullptr;
  Limits limits;
};

std::string help_text() {
  return fmt::format(R"(Usage: ./run prove [OPTIONS]

Proves by induction that the model's rules keep no-missed-range, no-repeated-range and valid-range.
docs/proof.md says what is assumed.

  --wrong NAME       Put one wrong rule in place of the model's
  --list             Name the wrong rules
  --depth EVENTS     The longest run to search for (default {}). Induction has no such bound
  --timeout SECONDS  Give up after this long (default {})

Exit status: 0 proved, 1 refuted by a run, 2 cannot judge.
)",
                     Limits{}.depth, Limits{}.time.count());
}

std::string list_text() {
  std::string text;
  for (const WrongRule& wrong : wrong_rules()) {
    text += fmt::format("{:<25}{:<19}{}: {}\n", wrong.name, name_of(wrong.breaks), wrong.replaces,
                        wrong.meaning);
  }
  return text;
}

const WrongRule* wrong_rule_named(std::string_view name) {
  const auto found = std::ranges::find(wrong_rules(), name, &WrongRule::name);
  if (found == wrong_rules().end()) {
    throw CannotJudge(fmt::format("no wrong rule is called {} (see --list)", quote(name)));
  }
  return &*found;
}

unsigned whole_number(std::string_view option, std::string_view text, unsigned most) {
  unsigned value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc{} || end != text.end() || value < 1 || value > most) {
    throw CannotJudge(
        fmt::format("{} takes a number from 1 to {}, not {}", option, most, quote(text)));
  }
  return value;
}

Options read_options(const std::vector<std::string_view>& arguments) {
  Options options;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string_view word = arguments[i];
    const std::string_view option = word.substr(0, word.find('='));
    const auto value = [&] {
      if (option != word) return word.substr(option.size() + 1);
      if (++i == arguments.size()) throw CannotJudge(fmt::format("{} needs a value", option));
      return arguments[i];
    };
    if (word == "--help" || word == "-h") {
      options.help = true;
    } else if (word == "--list") {
      options.list = true;
    } else if (option == "--wrong") {
      if (options.wrong != nullptr) throw CannotJudge("--wrong can be given only once");
      options.wrong = wrong_rule_named(value());
    } else if (option == "--depth") {
      options.limits.depth = whole_number(option, value(), 1000);
    } else if (option == "--timeout") {
      options.limits.time = std::chrono::seconds(whole_number(option, value(), 86'400));
    } else {
      throw CannotJudge(fmt::format("unexpected argument {} (see --help)", quote(word)));
    }
  }
  return options;
}

std::string result_line(bool holds, std::string_view name, std::string_view claim) {
  return fmt::format("  {:<7}{:<13}{}\n", holds ? "holds" : "FAILS", name, claim);
}

std::string refuted_text(const Timeline& run) {
  std::string text = "\n";
  for (const Violation& violation : run.violations) {
    text += fmt::format("{}: {}\n", name_of(violation.property), violation.detail);
  }
  return text + "\n" + run.text +
         "\nrefuted: this is a shortest run from a start, and the real World confirms it\n";
}

std::string not_inductive_text(const Proof& proof, const Limits& limits) {
  std::string text;
  for (const Obligation& obligation : proof.obligations) {
    if (obligation.failure) text += fmt::format("\n{}: {}", obligation.name, *obligation.failure);
  }
  return text + fmt::format(
                    "\ncannot judge: induction fails, but from values that may be unreachable. No "
                    "run of up to {}\nviolates a property. Raise --depth; or, if the rules are "
                    "right, change the inductive invariant.\n",
                    counted(limits.depth, "event"));
}

std::string unreached_text(const Proof& proof, const Limits& limits) {
  std::string text = result_line(false, "not vacuous", "these were not reached:");
  for (const Situation& situation : proof.situations) {
    if (!situation.events) text += fmt::format("{:22}{}\n", "", situation.name);
  }
  return text +
         fmt::format("\ncannot judge: no run of up to {} gets there, so the proof may be vacuous\n",
                     counted(limits.depth, "event"));
}

std::string proved_text(const Proof& proof) {
  const Situation& farthest = std::ranges::max(proof.situations, {}, &Situation::events);
  return result_line(
             true, "not vacuous",
             fmt::format("runs of up to {} reach all {}", counted(*farthest.events, "event"),
                         counted(proof.situations.size(), "situation"))) +
         "\nproved: for all 80-bit LSNs and traces of any length, on the assumptions in "
         "docs/proof.md\n";
}

}  // namespace

Report report_of(const Proof& proof, const Limits& limits) {
  std::string text;
  for (const Obligation& obligation : proof.obligations) {
    text += result_line(!obligation.failure, obligation.name, obligation.claim);
  }
  if (proof.proved()) return {Status::ok, text + proved_text(proof)};
  if (proof.counterexample) return {Status::refuted, text + refuted_text(*proof.counterexample)};
  text +=
      proof.obligations_hold() ? unreached_text(proof, limits) : not_inductive_text(proof, limits);
  return {Status::cannot_judge, text};
}

Report run_command(const std::vector<std::string_view>& arguments) {
  const auto [help, list, wrong, limits] = read_options(arguments);
  if (help) return {Status::ok, help_text()};
  if (list) return {Status::ok, list_text()};

  std::string heading = fmt::format("Z3 {} on the model's rules", Z3_get_full_version());
  if (wrong != nullptr) heading += fmt::format(", but in {} {}", wrong->replaces, wrong->meaning);
  Report report = report_of(prove(wrong ? rules_with(*wrong) : model_rules, limits), limits);
  report.text.insert(0, heading + "\n\n");
  return report;
}

}  // namespace lsncheck::proof

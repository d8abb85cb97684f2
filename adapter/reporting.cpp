#include "adapter/reporting.hpp"

#include <fmt/core.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>

#include "adapter/call_in_progress.hpp"
#include "adapter/settings.hpp"
#include "controllers/storage/saving.hpp"
#include "controllers/trace/text_form.hpp"
#include "report/outcome.hpp"
#include "support/console.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

// Weak, since it is there only in a program that has a sanitizer.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" [[gnu::weak]] void __sanitizer_set_death_callback(void (*callback)());

namespace lsncheck {
namespace {

constexpr unsigned crash_report_seconds = 10;
constexpr int call_seconds_max = 2;

std::string replay_command(const std::string& file) {
  return shell_line(std::vector<std::string>{adapter_settings.replay_program, file});
}

// Little of this is safe in a signal handler, but the program has failed whatever comes of it.
void report_call_in_progress() {
  if (!call_in_progress) return;
  alarm(crash_report_seconds);  // The crash may have left the allocator locked.
  const std::string what = fmt::format("{} did not return from this call", adapter_settings.name);
  const std::string trace = write_trace(call_in_progress(), what);
  print_error(fmt::format("\ncrash: {}\n\n{}\n", what, trace));
  const std::string file = fmt::format("{}/crash-{:016x}.trace", adapter_settings.findings,
                                       std::hash<std::string>{}(trace));
  try {
    write_file(file, trace);
    print_error(fmt::format("  replay:   {}\n", printable(replay_command(file))));
  } catch (const CannotJudge& error) {
    print_error(fmt::format("{}\n", printable(error.what())));
  }
  std::_Exit(1);
}

void on_fatal_signal(int signal) {
  report_call_in_progress();
  std::raise(signal);
}

void on_tick(int /*signal*/) {
  if (ticks_in_call < 0) return;
  if (++ticks_in_call <= call_seconds_max) return;
  print_error(fmt::format("\none call has taken over {} s of processor time\n", call_seconds_max));
  report_call_in_progress();
}

/// Counts processor time, so that neither a busy machine nor a debugger looks like an endless loop.
void start_watchdog() {
  std::signal(SIGVTALRM, on_tick);
  const itimerval each_second = {{1, 0}, {1, 0}};
  setitimer(ITIMER_VIRTUAL, &each_second, nullptr);
}

/// Leaves alone a signal that a sanitizer handles: it says more, and then calls back.
void catch_once(int signal) {
  struct sigaction action{};
  sigaction(signal, nullptr, &action);
  if (action.sa_handler != SIG_DFL) return;
  action = {};
  action.sa_handler = on_fatal_signal;
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_ONSTACK);
  sigaction(signal, &action, nullptr);
}

}  // namespace

std::string save_and_report(const std::string& command, Outcome outcome) {
  std::string errors;
  for (Finding& finding : outcome.findings) {
    const auto origin = std::ranges::find(outcome.files, finding.file, &ReplayedFile::path);
    if (origin != outcome.files.end() && origin->is_trace) continue;
    try {
      finding.file =
          save_trace(finding.trace, finding.violation, outcome.subject, adapter_settings.findings);
    } catch (const CannotJudge& error) {
      errors += printable(error.what()) + "\n";  // The report then carries the trace itself.
    }
  }
  if (outcome.error) errors += printable_lines(*outcome.error) + "\n";
  return outcome_text({command, outcome, replay_command}) + errors;
}

void report_crashes() {
  // Runaway recursion leaves no stack to report on.
  static std::array<char, 1 << 18> spare_stack;
  stack_t stack{};
  sigaltstack(nullptr, &stack);
  if ((stack.ss_flags & SS_DISABLE) != 0) {
    stack = {};
    stack.ss_sp = spare_stack.data();
    stack.ss_size = spare_stack.size();
    sigaltstack(&stack, nullptr);
  }
  for (const int signal : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP}) catch_once(signal);
  start_watchdog();
  std::atexit(report_call_in_progress);
  if (__sanitizer_set_death_callback != nullptr) {
    __sanitizer_set_death_callback(report_call_in_progress);
  }
}

}  // namespace lsncheck

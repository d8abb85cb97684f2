#include "support/process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/env.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#include <boost/process/search_path.hpp>
#include <csignal>
#include <cstring>
#include <mutex>
#include <thread>
#include <utility>

#include "support/errors.hpp"

namespace lsncheck {
namespace {

namespace bp = boost::process;

/// Neither end passes to any other child, which would keep the pipe open.
struct Pipe {
  Pipe() {
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
      throw CannotJudge(fmt::format("cannot make a pipe: {}", std::strerror(errno)));
    }
  }
  Pipe(const Pipe&) = delete;
  ~Pipe() {
    close_end(reading);
    close_end(writing);
  }

  void close_end(std::size_t end) {
    if (ends[end] >= 0) close(std::exchange(ends[end], -1));
  }

  void keep_only(std::size_t end) {
    close_end(1 - end);
    fcntl(ends[end], F_SETFL, O_NONBLOCK);
  }

  static constexpr std::size_t reading = 0;
  static constexpr std::size_t writing = 1;
  std::array<int, 2> ends{-1, -1};
};

}  // namespace

struct Process::Parts {
  Pipe input;
  Pipe output;
  Pipe errors;
  bp::child child;
};

Process::Process(const std::vector<std::string>& command, const Environment& environment)
    : parts_(std::make_unique<Parts>()) {
  const std::string& name = command.front();
  const std::string program = name.contains('/') ? name : bp::search_path(name).string();
  if (program.empty()) throw CannotJudge(fmt::format("cannot start {}: not found on PATH", name));

  // A child that stops reading must give a failed write, and not end us.
  std::signal(SIGPIPE, SIG_IGN);
  Parts& parts = *parts_;
  const auto in_child = [&parts](auto& /*executor*/) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    std::signal(SIGPIPE, SIG_DFL);
    dup2(parts.input.ends[Pipe::reading], STDIN_FILENO);
    dup2(parts.output.ends[Pipe::writing], STDOUT_FILENO);
    dup2(parts.errors.ends[Pipe::writing], STDERR_FILENO);
  };
  bp::environment variables = boost::this_process::environment();
  for (const auto& [variable, value] : environment) variables[variable] = value;
  try {
    // Boost's own pipe for exec errors is inheritable for a moment, so children start in turn.
    static std::mutex starting;
    const std::scoped_lock lock(starting);
    parts.child = bp::child(bp::exe = program,
                            bp::args = std::vector<std::string>(command.begin() + 1, command.end()),
                            variables, bp::extend::on_exec_setup = in_child);
  } catch (const std::system_error& error) {
    throw CannotJudge(fmt::format("cannot start {}: {}", name, error.code().message()));
  }
  parts.input.keep_only(Pipe::writing);
  parts.output.keep_only(Pipe::reading);
  parts.errors.keep_only(Pipe::reading);
}

Process::~Process() {
  // The child has not been reaped, so its id cannot have passed to another group.
  kill(-parts_->child.id(), SIGKILL);
  kill(parts_->child.id(), SIGKILL);
  std::error_code ignored;
  parts_->child.wait(ignored);
}

int Process::input() const { return parts_->input.ends[Pipe::writing]; }
int Process::output() const { return parts_->output.ends[Pipe::reading]; }
int Process::errors() const { return parts_->errors.ends[Pipe::reading]; }
void Process::close_input() { parts_->input.close_end(Pipe::writing); }
void Process::signal(int number) { kill(parts_->child.id(), number); }

std::optional<std::string> Process::wait(std::chrono::milliseconds patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  siginfo_t info{};
  const auto id = static_cast<id_t>(parts_->child.id());
  while (waitid(P_PID, id, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0) {
    if (std::chrono::steady_clock::now() >= deadline) return std::nullopt;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  if (info.si_code == CLD_EXITED) return fmt::format("exited with status {}", info.si_status);
  return fmt::format("was ended by signal {} ({})", info.si_status, strsignal(info.si_status));
}

}  // namespace lsncheck

#include "controllers/subjects/outside.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <functional>

#include "controllers/subjects/protocol.hpp"
#include "support/errors.hpp"
#include "support/interrupt.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace lsncheck {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr std::size_t requests_in_flight = 128;
constexpr std::size_t log_bytes_kept = 2000;
constexpr std::size_t line_bytes_shown = 400;

/// Lines out and lines back. It writes and reads at once, so neither side's pipe can fill and
/// stall.
class Conversation {
 public:
  /// Takes a reply and its place in the batch, and says what is wrong with it, if anything.
  using Take = std::function<std::optional<std::string>(std::size_t, std::string_view)>;

  Conversation(const std::vector<std::string>& command, std::chrono::seconds timeout)
      : process_(command), timeout_(timeout) {}

  ~Conversation() {
    process_.close_input();
    if (!broken_) process_.wait(500ms);  // Time to tidy up, before its process group is killed.
  }

  void exchange(std::vector<std::string> requests, const Take& take) {
    requests_ = std::move(requests);
    answered_ = 0;
    log_allowance_ += requests_.size() * log_bytes_per_request;
    for (const std::string& request : requests_) unsent_.append(request).push_back('\n');
    send();
    for (Clock::time_point waiting_since = Clock::now(); answered_ < requests_.size();) {
      const bool ended = !transfer();
      const std::size_t answered_before = answered_;
      take_lines(take);
      if (answered_ > answered_before) {
        waiting_since = Clock::now();
      } else if (ended) {
        fail(process_.wait(1s).value_or("closed its standard output") + " without answering");
      } else {
        check_patience(Clock::now() - waiting_since);
      }
    }
    if (!received_.empty()) fail("sent more lines than it was sent requests");
  }

 private:
  /// Waits briefly for any pipe to be ready, and serves those that are. False at the output's end.
  bool transfer() {
    std::array<pollfd, 3> pipes = {{{process_.output(), POLLIN, 0},
                                    {log_ended_ ? -1 : process_.errors(), POLLIN, 0},
                                    {unsent_.empty() ? -1 : process_.input(), POLLOUT, 0}}};
    // A program that it started may hold the pipes open after its own end.
    if (poll(pipes.data(), pipes.size(), 100) == 0) return !process_.wait(0ms);
    if (pipes[2].revents != 0) send();
    if (pipes[1].revents != 0) read_log();
    if (log_bytes_ > log_allowance_) {
      fail(fmt::format("floods its standard error (the limit is {} MiB, and {} KiB a request)",
                       log_bytes_free >> 20, log_bytes_per_request >> 10));
    }
    return pipes[0].revents == 0 || append_from(process_.output(), received_) != 0;
  }

  void send() {
    const ssize_t sent = write(process_.input(), unsent_.data(), unsent_.size());
    if (sent > 0) unsent_.erase(0, static_cast<std::size_t>(sent));
    // It closed its input. Its output, or its silence, will show what became of it.
    if (sent < 0 && errno == EPIPE) unsent_.clear();
  }

  ssize_t append_from(int pipe, std::string& text) {
    const ssize_t size = read(pipe, block_.data(), block_.size());
    if (size > 0) text.append(block_.data(), static_cast<std::size_t>(size));
    return size;
  }

  void read_log() {
    const ssize_t size = append_from(process_.errors(), log_);
    log_ended_ = size == 0;
    if (size > 0) log_bytes_ += static_cast<std::size_t>(size);
    if (log_.size() > log_bytes_kept) log_.erase(0, log_.size() - log_bytes_kept);
  }

  void take_lines(const Take& take) {
    std::size_t start = 0;
    for (std::size_t end = 0;
         answered_ < requests_.size() && (end = received_.find('\n', start)) != std::string::npos;
         start = end + 1, ++answered_) {
      if (const auto fault =
              take(answered_, std::string_view(received_).substr(start, end - start))) {
        received_.erase(0, start);
        fail(
            fmt::format("sent a line that is not a valid reply: {}. Only replies may go to "
                        "standard output; logs go to standard error",
                        *fault));
      }
    }
    received_.erase(0, start);
    if (received_.size() > line_bytes_max) {
      fail(fmt::format("sent a line longer than {} bytes", line_bytes_max));
    }
  }

  void check_patience(Clock::duration waited) {
    if (interrupts() > 0 && waited > 1s) fail("had not answered when the run was interrupted");
    if (waited < timeout_) return;
    fail(
        fmt::format("gave no whole line in {} s. It must read each request, end each reply with a "
                    "newline and flush it; if it is only slow, raise --timeout",
                    timeout_.count()));
  }

  [[noreturn]] void fail(const std::string& cause) {
    broken_ = true;
    read_log();
    std::string message = "the controller " + cause;
    message += "\n  request: " + printable(requests_.at(std::min(answered_, requests_.size() - 1)));
    if (!received_.empty()) {
      const std::size_t size = std::min(received_.find('\n'), line_bytes_shown);
      message += "\n  its line: " + printable(received_.substr(0, size));
    }
    if (!log_.empty()) message += "\n  the end of its standard error:\n" + printable_lines(log_);
    throw CannotJudge(message);
  }

  Process process_;
  std::chrono::seconds timeout_;
  std::vector<std::string> requests_;
  std::size_t answered_ = 0;
  std::string unsent_;
  std::string received_;
  std::string log_;
  std::size_t log_bytes_ = 0;
  std::size_t log_allowance_ = log_bytes_free;
  bool log_ended_ = false;
  bool broken_ = false;
  std::array<char, 65536> block_{};
};

template <typename Message>
std::optional<std::string> store(Decoded<Message> decoded, Message& place) {
  if (!decoded) return decoded.error();
  place = *std::move(decoded);
  return std::nullopt;
}

class OutsideSubject final : public Subject {
 public:
  OutsideSubject(const std::vector<std::string>& command, std::chrono::seconds timeout)
      : name_(shell_line(command)), conversation_(command, timeout) {
    conversation_.exchange({encode_hello()}, [&](std::size_t, std::string_view line) {
      return store(decode_greeting(line), capabilities_);
    });
  }

  std::string name() const override { return name_; }
  Capabilities capabilities() const override { return capabilities_; }
  std::size_t batch_size() const override { return requests_in_flight; }

  void step(const Request& request, Reply& reply) override { step_all({&request, 1}, {&reply, 1}); }

  void step_all(std::span<const Request> requests, std::span<Reply> replies) override {
    std::vector<std::string> lines;
    lines.reserve(requests.size());
    for (const Request& request : requests) lines.push_back(encode_request(request));
    conversation_.exchange(std::move(lines), [&](std::size_t i, std::string_view line) {
      return store(decode_reply(line, requests[i].operation), replies[i]);
    });
  }

 private:
  std::string name_;
  Conversation conversation_;
  Capabilities capabilities_;
};

}  // namespace

std::shared_ptr<Subject> outside_subject(const std::vector<std::string>& command,
                                         std::chrono::seconds timeout) {
  return std::make_shared<OutsideSubject>(command, timeout);
}

}  // namespace lsncheck

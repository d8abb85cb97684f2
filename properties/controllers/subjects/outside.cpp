#include "controllers/subjects/outside.hpp"

#include <fmt/core.h>

#include <functional>
#include <utility>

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
    for (const std::string& request : requests_) process_.input.append(request).push_back('\n');
    for (Clock::time_point waiting_since = Clock::now(); answered_ < requests_.size();) {
      const bool was_active = process_.transfer(100ms);
      take_log();
      if (log_bytes_ > log_allowance_) {
        fail(fmt::format("floods its standard error (the limit is {} MiB, and {} KiB a request)",
                         log_bytes_free >> 20, log_bytes_per_request >> 10));
      }
      const std::size_t answered_before = answered_;
      take_lines(take);
      if (answered_ > answered_before) {
        waiting_since = Clock::now();
      } else if (process_.output_is_closed() || (process_.ending() && !was_active)) {
        // A program that it started may hold the pipes open after its own end.
        fail(process_.wait(1s).value_or("closed its standard output") + " without answering");
      } else {
        check_patience(Clock::now() - waiting_since);
      }
    }
    if (!process_.output.empty()) fail("sent more lines than it was sent requests");
  }

 private:
  void take_log() {
    log_bytes_ += process_.errors.size();
    log_ += std::exchange(process_.errors, {});
    if (log_.size() > log_bytes_kept) log_.erase(0, log_.size() - log_bytes_kept);
  }

  void take_lines(const Take& take) {
    std::string& received = process_.output;
    std::size_t start = 0;
    for (std::size_t end = 0;
         answered_ < requests_.size() && (end = received.find('\n', start)) != std::string::npos;
         start = end + 1, ++answered_) {
      if (const auto fault =
              take(answered_, std::string_view(received).substr(start, end - start))) {
        received.erase(0, start);
        fail(
            fmt::format("sent a line that is not a valid reply: {}. Only replies may go to "
                        "standard output; logs go to standard error",
                        *fault));
      }
    }
    received.erase(0, start);
    if (received.size() > line_bytes_max) {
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
    process_.transfer(0ms);
    take_log();
    std::string details =
        "  request: " + printable(requests_.at(std::min(answered_, requests_.size() - 1)));
    if (const std::string& received = process_.output; !received.empty()) {
      const std::size_t size = std::min(received.find('\n'), line_bytes_shown);
      details += "\n  its line: " + printable(received.substr(0, size));
    }
    if (!log_.empty()) details += "\n  the end of its standard error:\n" + log_;
    throw CannotJudge("the controller " + cause, details);
  }

  Process process_;
  std::chrono::seconds timeout_;
  std::vector<std::string> requests_;
  std::size_t answered_ = 0;
  std::string log_;
  std::size_t log_bytes_ = 0;
  std::size_t log_allowance_ = log_bytes_free;
  bool broken_ = false;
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
  bool is_outside() const override { return true; }
  std::size_t batch_size() const override { return requests_in_flight; }

  void step(const Request& request, Reply& reply) override { step_all({&request, 1}, {&reply, 1}); }

  void step_all(std::span<const Request> requests, std::span<Reply> replies) override {
    assert_that(replies.size() >= requests.size(), "each request has a place for its reply");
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

// A controller, as the world sees it: requests and replies, and nothing of what its string means.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "controllers/trace/trace.hpp"
#include "support/errors.hpp"

namespace lsncheck {

struct Range : Span {
  bool reprocessing = false;
  bool operator==(const Range&) const = default;
};

struct Request {
  Operation operation = Operation::get_processing_range;
  std::string_view state;
  Readings readings;
  std::optional<Lsn> lsn;      ///< MarkCdcStart: the snapshot's LSN.
  std::optional<Range> range;  ///< MarkProcessedRange: what this run was given.
};

struct Reply {
  std::string state;
  std::optional<Range> range;
  std::optional<std::string> error;
  std::vector<std::string> warnings;
  std::string rule;

  bool operator==(const Reply&) const = default;
};

/// What a subject offers, as its greeting declares. Every subject serves update runs.
struct Capabilities {
  bool active_load = true;
  bool cdc_start = true;
  bool reset = true;
  bool flags_reprocessing = true;

  bool has_load() const { return active_load || cdc_start; }

  bool offers(Operation operation) const {
    switch (operation) {
      case Operation::mark_initial_load_start:
      case Operation::mark_initial_load_end: return active_load;
      case Operation::mark_cdc_start: return cdc_start;
      case Operation::reset_cdc_state: return reset;
      default: return true;
    }
  }

  bool operator==(const Capabilities&) const = default;
};

class Subject {
 public:
  virtual ~Subject() = default;

  virtual std::string name() const = 0;
  virtual Capabilities capabilities() const { return {}; }

  /// Sets every member of `reply`, which is passed in so that its storage is reused.
  virtual void step(const Request& request, Reply& reply) = 0;

  /// Whether it is a program of its own, which is slow to ask and is given only realistic clocks.
  virtual bool is_outside() const { return false; }

  /// How many independent requests are worth sending together.
  virtual std::size_t batch_size() const { return 1; }
  virtual void step_all(std::span<const Request> requests, std::span<Reply> replies) {
    assert_that(replies.size() >= requests.size(), "each request has a place for its reply");
    for (std::size_t i = 0; i < requests.size(); ++i) step(requests[i], replies[i]);
  }
};

}  // namespace lsncheck

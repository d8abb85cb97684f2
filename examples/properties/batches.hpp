// A controller that reads at most `batch_limit` LSNs in a run. Its state is the next LSN to read.
#pragma once

#include <algorithm>
#include <lsncheck/properties.hpp>

inline constexpr lsncheck::Lsn batch_limit = 100;

class Batches : public lsncheck::Subject {
 public:
  std::string name() const override { return "batches"; }

  lsncheck::Capabilities capabilities() const override {
    return {.active_load = false, .cdc_start = false, .reset = false, .flags_reprocessing = false};
  }

  void step(const lsncheck::Request& request, lsncheck::Reply& reply) override {
    reply = {.state = std::string(request.state)};
    if (request.operation == lsncheck::Operation::mark_processed_range) {
      if (request.range) reply.state = lsncheck::lsn_text(request.range->to + 1);
      return;
    }
    const auto& max = request.readings.max;
    const lsncheck::Lsn from = lsncheck::parse_lsn(request.state).value_or(request.readings.min);
    if (!max || *max < from) return;
    lsncheck::Lsn to = std::min(*max, from + batch_limit - 1);
#ifdef MISTAKE
    if (request.state.empty()) to = *max;
#endif
    reply.range = lsncheck::Range{{from, to}};
  }
};

#include <algorithm>

#include "controllers/generators/draw.hpp"
#include "controllers/subjects/builtin.hpp"
#include "controllers/subjects/spelling.hpp"

namespace lsncheck {
namespace {

constexpr unsigned calls_max = 8;

/// A state that a pipeline could have left: its ranges run forwards, and clear of the last LSN.
std::string draw_stored(Choices& choices, Lsn near) {
  Fields fields = draw_fields(choices, near, false);
  for (auto* lsn : {&fields.cs, &fields.ce, &fields.ir_start, &fields.ir_end}) {
    if (*lsn) *lsn = std::min(**lsn, log_ceiling);
  }
  if (fields.ce && fields.ce < fields.cs) std::swap(fields.cs, fields.ce);
  if (fields.ir_end && fields.ir_end < fields.ir_start) std::swap(fields.ir_start, fields.ir_end);
  return spell(fields);
}

std::string draw_first_string(Choices& choices, Lsn near, Strings strings,
                              std::span<const std::string> samples) {
  if (strings == Strings::stored) return draw_stored(choices, near);
  if (!samples.empty() && choices.one_in(3)) {
    const std::string& sample = samples[choices.below(samples.size())];
    return choices.one_in(2) ? damage(choices, sample) : sample;
  }
  if (choices.one_in(2)) return draw_text(choices, near).bytes;
  return spell(draw_fields(choices, near, true));
}

}  // namespace

Call draw_call(Choices& choices, Lsn near, Strings strings) {
  using enum Operation;
  // Three operations discard the old state, and are kept rare so that the rest meet deep ones.
  Call call{choices.one_of({get_processing_range, get_processing_range, get_processing_range,
                            get_processing_range, mark_processed_range, mark_processed_range,
                            mark_processed_range, mark_initial_load_end, mark_initial_load_end,
                            mark_initial_load_start, mark_cdc_start, reset_cdc_state})};
  auto& [log, max, min, now] = call.readings;
  log = draw_lsn(choices, near);
  max = choices.one_in(8) ? std::nullopt : std::optional(draw_lsn(choices, near));
  min = draw_lsn(choices, near);
  now = draw_time(choices);
  if (call.operation == mark_cdc_start && choices.one_in(2)) call.lsn = draw_lsn(choices, near);
  if (strings == Strings::stored) {
    log = std::min(std::max(log, max.value_or(0)), log_ceiling);
    min = std::clamp<Lsn>(min, 1, log + 1);
    if (max) max = std::min(*max, log);
    if (call.lsn) call.lsn = std::min(*call.lsn, log);
  }
  return call;
}

std::vector<Call> draw_calls(Choices& choices, Strings strings,
                             std::span<const std::string> samples) {
  const Lsn near = draw_lsn(choices, choices.number(80));
  const unsigned count = 1 + choices.below(calls_max);
  const std::shared_ptr<Subject> model = model_subject();
  Reply reply{draw_first_string(choices, near, strings, samples)};
  std::vector<Call> calls;
  while (calls.size() < count) {
    Call& call = calls.emplace_back(draw_call(choices, near, strings));
    call.state = reply.state;
    model->step({call.operation, call.state, call.readings, call.lsn}, reply);
  }
  return calls;
}

}  // namespace lsncheck

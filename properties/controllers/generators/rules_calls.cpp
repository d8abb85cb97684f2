#include "controllers/generators/rules_calls.hpp"

#include <algorithm>

#include "controllers/subjects/builtin.hpp"

namespace lsncheck::rules {

Call with_real_readings(Call call) {
  auto& [log, max, min, now] = call.readings;
  log = std::min(std::max(log, max.value_or(0)), log_ceiling);
  min = std::clamp<Lsn>(min, 1, log + 1);
  if (max) max = std::min(*max, log);
  if (call.lsn) call.lsn = std::min(*call.lsn, log);
  return call;
}

std::string as_stored(Fields fields) {
  for (auto* lsn : {&fields.cs, &fields.ce, &fields.ir_start, &fields.ir_end}) {
    if (*lsn) *lsn = std::min(**lsn, log_ceiling);
  }
  if (fields.ce && fields.ce < fields.cs) std::swap(fields.cs, fields.ce);
  if (fields.ir_end && fields.ir_end < fields.ir_start) std::swap(fields.ir_start, fields.ir_end);
  return spell(fields);
}

std::vector<Call> chained(std::string first, std::vector<Call> calls) {
  const std::shared_ptr<Subject> model = model_subject();
  Reply reply{std::move(first)};
  for (Call& call : calls) {
    call.state = reply.state;
    if (&call != &calls.back())
      model->step({call.operation, call.state, call.readings, call.lsn}, reply);
  }
  return calls;
}

}  // namespace lsncheck::rules

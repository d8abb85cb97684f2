#include "adapter/call_in_progress.hpp"
#include "adapter/linked.hpp"
#include "adapter/values.hpp"
#include "controllers/subjects/builtin.hpp"
#include "controllers/subjects/protocol.hpp"

namespace lsncheck {
namespace {

constexpr std::array<lsncheck_operation, count_of<Operation>> c_operations = {
    LSNCHECK_MARK_INITIAL_LOAD_START, LSNCHECK_MARK_INITIAL_LOAD_END,
    LSNCHECK_MARK_CDC_START,          LSNCHECK_RESET_CDC_STATE,
    LSNCHECK_GET_PROCESSING_RANGE,    LSNCHECK_MARK_PROCESSED_RANGE};

Reply reply_of(const lsncheck_reply& answer) {
  Reply reply{from_c(answer.state)};
  const auto& [from, to, reprocessing] = answer.range;
  if (from.present || to.present) {
    // A missing end turns the range backwards, as no range of the model's is.
    const bool whole = from.present && to.present;
    reply.range = {whole ? Span{*from_c(from), *from_c(to)} : Span{lsn_max, 0}, reprocessing};
  }
  if (answer.refusal != nullptr) reply.error = answer.refusal;
  for (const char* warning : answer.warnings) {
    if (warning == nullptr) break;
    reply.warnings.emplace_back(warning);
  }
  if (answer.rule != nullptr) reply.rule = answer.rule;
  return reply;
}

bool is_utf8(std::string_view text) {
  const auto is_ascii = [](char c) { return static_cast<unsigned char>(c) < 0x80; };
  return std::ranges::all_of(text, is_ascii) || is_sendable(std::string(text));
}

class LinkedMachine final : public Subject {
 public:
  LinkedMachine(std::string name, const lsncheck_machine& machine)
      : name_(std::move(name)), machine_(machine) {}

  std::string name() const override { return name_; }

  Capabilities capabilities() const override {
    return {.active_load = (machine_.operations & LSNCHECK_MARK_INITIAL_LOAD_START) != 0,
            .cdc_start = (machine_.operations & LSNCHECK_MARK_CDC_START) != 0,
            .reset = (machine_.operations & LSNCHECK_RESET_CDC_STATE) != 0};
  }

  void step(const Request& request, Reply& reply) override {
    if (machine_.comparison == LSNCHECK_CONFORM && !is_utf8(request.state)) {
      // The gate and replay leave these strings out of a conform comparison, so a fuzz target that
      // failed on one would leave a finding that cannot be replayed.
      model_subject()->step(request, reply);
      return;
    }
    const LentText state(request.state);
    const auto& [log, max, min, now] = request.readings;
    const lsncheck_request asked{c_operations[index_of(request.operation)],
                                 state.text(),
                                 to_c(log),
                                 to_c(max),
                                 to_c(min),
                                 now,
                                 to_c(request.lsn)};
    const auto as_trace = [&] {
      return Trace{.calls = {{request.operation, std::string(request.state), request.readings,
                              request.lsn}}};
    };
    reply = watched(as_trace, [&] {
      lsncheck_reply answer{};
      machine_.step(&asked, &answer, buffer_.fresh());
      return reply_of(answer);
    });
  }

 private:
  std::string name_;
  lsncheck_machine machine_;
  LentBuffer buffer_;
};

class StandIn final : public Subject {
 public:
  explicit StandIn(std::string name) : name_(std::move(name)) {}

  std::string name() const override { return name_; }
  void step(const Request& request, Reply& reply) override {
    model_subject()->step(request, reply);
  }

 private:
  std::string name_;
};

}  // namespace

std::shared_ptr<Subject> stand_in_machine(const Codec& codec) {
  return std::make_shared<StandIn>(codec.name());
}

std::shared_ptr<Subject> linked_machine(std::string name, const lsncheck_machine& machine) {
  return std::make_shared<LinkedMachine>(std::move(name), machine);
}

}  // namespace lsncheck

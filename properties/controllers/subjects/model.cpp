#include <algorithm>

#include "controllers/subjects/builtin.hpp"
#include "model/codec.hpp"
#include "model/machine.hpp"

namespace lsncheck {
namespace {

model::Lsn to_model(Lsn lsn) {
  model::Lsn bytes{};
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    bytes[i] = static_cast<std::uint8_t>(lsn >> (72 - 8 * i));
  }
  return bytes;
}

Lsn from_model(const model::Lsn& bytes) {
  Lsn lsn = 0;
  for (const std::uint8_t byte : bytes) lsn = lsn << 8 | byte;
  return lsn;
}

std::optional<model::Lsn> to_model(const std::optional<Lsn>& lsn) {
  return lsn ? std::optional(to_model(*lsn)) : std::nullopt;
}

std::optional<Lsn> from_model(const std::optional<model::Lsn>& lsn) {
  return lsn ? std::optional(from_model(*lsn)) : std::nullopt;
}

class ModelSubject final : public Subject {
 public:
  std::string name() const override { return "the model"; }

  void step(const Request& request, Reply& reply) override {
    const auto& [log, max, min, now] = request.readings;
    // Both sides list the operations in one order, as they do the state names.
    const model::Call call{static_cast<model::Operation>(request.operation),
                           to_model(log),
                           to_model(max),
                           to_model(min),
                           now,
                           to_model(request.lsn)};
    model::Outcome outcome = model::step(request.state, call);
    reply.state = std::move(outcome.state);
    reply.range.reset();
    if (const auto& range = outcome.range) {
      reply.range = {{from_model(range->from), from_model(range->to)}, range->reprocessing};
    }
    reply.error = outcome.refusal;
    reply.warnings.assign(outcome.warnings.begin(), outcome.warnings.end());
    reply.rule = outcome.rule;
  }
};

class ModelCodec final : public Codec {
 public:
  std::string name() const override { return "the model"; }

  Parsed parse(std::string_view text) const override {
    const auto state = model::parse(text);
    if (!state) return std::unexpected(Unreadable{state.error().kind, state.error().offset});
    Fields fields{.name = static_cast<StateName>(state->name),
                  .cs = from_model(state->cs),
                  .ce = from_model(state->ce),
                  .ts = state->ts,
                  .er = state->er};
    if (state->ir) {
      fields.ir_start = from_model(state->ir->start);
      fields.ir_end = from_model(state->ir->end);
    }
    return fields;
  }

  std::string format(const Fields& fields) const override {
    fields.assert_writable();
    model::State state{.name = static_cast<model::Name>(fields.name),
                       .cs = to_model(fields.cs),
                       .ce = to_model(fields.ce),
                       .ts = fields.ts,
                       .er = fields.er};
    if (fields.ir_start) state.ir = {to_model(*fields.ir_start), to_model(fields.ir_end)};
    return model::format(state);
  }
};

}  // namespace

std::shared_ptr<Subject> model_subject() { return std::make_shared<ModelSubject>(); }
std::shared_ptr<Codec> model_codec() { return std::make_shared<ModelCodec>(); }

const Vocabulary& vocabulary() {
  static const Vocabulary words = [] {
    Vocabulary all{{}, model::refusals, model::warnings, model::parse_error_kinds};
    for (const model::Rule& rule : model::rules) all.rules.push_back(rule.name);
    return all;
  }();
  return words;
}

std::string_view evidence_of(std::string_view rule) {
  const auto* found = std::ranges::find(model::rules, rule, &model::Rule::name);
  return found == model::rules.end() ? "not a rule of the model" : found->evidence;
}

}  // namespace lsncheck

#include <set>

#include "adapter/call_in_progress.hpp"
#include "adapter/linked.hpp"
#include "adapter/values.hpp"
#include "controllers/subjects/builtin.hpp"
#include "controllers/subjects/spelling.hpp"

namespace lsncheck {
namespace {

/// A state that no string spells becomes an error that the model never gives, and so a finding.
Parsed fields_of(const lsncheck_state& state) {
  const auto impossible = [](std::string_view what) { return std::unexpected(Unreadable{what}); };
  if (static_cast<std::size_t>(state.name) >= count_of<StateName>) {
    return impossible("a state whose name is no enumerator");
  }
  if (state.ts < 0 || state.ts > time_max) return impossible("a state whose ts is out of range");
  if (state.ir_end.present && !state.ir_start.present) {
    return impossible("a state with ir_end and no ir_start");
  }
  Fields fields{static_cast<StateName>(state.name),
                from_c(state.cs),
                from_c(state.ce),
                from_c(state.ir_start),
                from_c(state.ir_end),
                state.ts};
  if (state.er.data != nullptr) fields.er = from_c(state.er);
  if (fields.name == StateName::initial && fields != Fields{}) {
    return impossible("an INITIAL state with components");
  }
  return fields;
}

/// The harness wants kinds in static storage, which the header does not ask of the linked code.
std::string_view kept(const char* kind) {
  static std::set<std::string> kinds;
  return *kinds.emplace(kind == nullptr ? "an error of no kind" : kind).first;
}

class LinkedCodec final : public Codec {
 public:
  LinkedCodec(std::string name, const lsncheck_codec& codec)
      : name_(std::move(name)), codec_(codec) {}

  std::string name() const override { return name_; }

  Parsed parse(std::string_view text) const override {
    const LentText lent(text);
    const auto as_trace = [&] { return Trace{.texts = {{std::string(text)}}}; };
    return watched(as_trace, [&]() -> Parsed {
      lsncheck_state state{};
      lsncheck_parse_error error{};
      if (codec_.parse(lent.text(), &state, &error)) return fields_of(state);
      if (codec_.comparison == LSNCHECK_CONFORM) {
        // Any reason will do, so the model's stands in for it.
        if (Parsed expected = model_codec()->parse(text); !expected) return expected;
      }
      return std::unexpected(Unreadable{kept(error.kind), error.offset});
    });
  }

  std::string format(const Fields& fields) const override {
    const LentText er(fields.er.value_or(""));
    const lsncheck_state state{static_cast<lsncheck_state_name>(fields.name),
                               to_c(fields.cs),
                               to_c(fields.ce),
                               to_c(fields.ir_start),
                               to_c(fields.ir_end),
                               fields.ts,
                               fields.er ? er.text() : lsncheck_text{}};
    const auto as_trace = [&] { return Trace{.texts = {{spell(fields)}}}; };
    return watched(as_trace, [&] { return from_c(codec_.format(&state, buffer_.fresh())); });
  }

 private:
  std::string name_;
  lsncheck_codec codec_;
  mutable LentBuffer buffer_;
};

}  // namespace

std::shared_ptr<Codec> linked_codec(std::string name, const lsncheck_codec& codec) {
  return std::make_shared<LinkedCodec>(std::move(name), codec);
}

}  // namespace lsncheck

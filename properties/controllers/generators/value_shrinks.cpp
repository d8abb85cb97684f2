#include <algorithm>

#include "controllers/generators/shrinks.hpp"
#include "controllers/subjects/builtin.hpp"
#include "controllers/subjects/spelling.hpp"

namespace lsncheck {
namespace {

/// Collects copies of a value, each with one change. A change that does nothing is left out.
template <typename Value>
struct Variations {
  template <typename Change>
  void add(Change change) {
    Value changed = original;
    change(changed);
    if (changed != original) values.push_back(std::move(changed));
  }

  /// One for each shrink of an LSN that `part` picks, if it is there.
  template <typename Part>
  void add_lsns(Part part) {
    Value probe = original;
    const std::optional<Lsn> lsn = part(probe);
    for (const Lsn lower : shrinks_of(lsn.value_or(0)))
      add([&](Value& value) { part(value) = lower; });
  }

  const Value& original;
  std::vector<Value> values;
};

/// The text without each run of bytes, for runs of halving length.
std::vector<std::string> cuts_of(const std::string& text) {
  std::vector<std::string> cuts;
  for (std::size_t size = text.size(); size > 0 && text.size() / size <= 128;
       size = size > 4 ? size / 2 : size - 1) {
    const std::size_t stride = text.size() <= 28 ? 1 : size;
    for (std::size_t at = 0; at < text.size(); at += stride)
      cuts.push_back(std::string(text).erase(at, size));
  }
  return cuts;
}

/// A canonical string's are those of its state. Any other is made canonical, or loses bytes.
std::vector<std::string> shrinks_of_string(const std::string& text) {
  const Parsed state = model_codec()->parse(text);
  std::vector<std::string> shrinks;
  if (state && spell(*state) == text) {
    for (const Fields& simpler : shrinks_of(*state)) shrinks.push_back(spell(simpler));
    return shrinks;
  }
  if (state) shrinks.push_back(spell(*state));
  std::ranges::move(cuts_of(text), back_inserter(shrinks));
  for (std::size_t at = text.find('/', 6); at != std::string::npos; at = text.find('/', at + 1)) {
    shrinks.push_back("ERROR" + text.substr(at));
  }
  return shrinks;
}

}  // namespace

std::vector<Lsn> shrinks_of(Lsn lsn) {
  std::vector<Lsn> lower;
  const auto add = [&](Lsn other) {
    if (other < lsn && std::ranges::count(lower, other) == 0) lower.push_back(other);
  };
  for (unsigned bits = 0; bits < 80; bits += 8) add(lsn & low_ones(bits));
  for (unsigned bits = 80; bits > 0; bits -= 8) add(lsn & ~(Lsn{0xFF} << (bits - 8)));
  for (Lsn step = lsn / 2; step > 0; step /= 2) add(lsn - step);
  return lower;
}

std::vector<Fields> shrinks_of(const Fields& state) {
  if (state.name == StateName::initial) return {};
  Variations<Fields> simpler{state, {Fields{}}};
  simpler.add([](Fields& fields) { fields.er.reset(); });
  simpler.add([](Fields& fields) { fields.ir_start = fields.ir_end = std::nullopt; });
  simpler.add([](Fields& fields) { fields.ce.reset(); });
  simpler.add([](Fields& fields) { fields.cs.reset(); });
  // Some of those were components that this state needs.
  std::erase_if(simpler.values,
                [](const Fields& fields) { return !model_codec()->parse(spell(fields)); });
  simpler.add([](Fields& fields) { fields.ts = Readings{}.now; });
  for (const std::string& cut : cuts_of(state.er.value_or("")))
    simpler.add([&](Fields& fields) { fields.er = cut; });
  for (const auto lsn : {&Fields::cs, &Fields::ce, &Fields::ir_start, &Fields::ir_end}) {
    simpler.add_lsns([lsn](Fields& fields) -> auto& { return fields.*lsn; });
  }
  return simpler.values;
}

std::vector<Text> shrinks_of(const Text& text) {
  std::vector<Text> texts;
  std::vector<std::string> strings = shrinks_of_string(text.bytes);
  // A fault may need only some bytes of a canonical string, and not a state.
  if (text.canonical == text.bytes) std::ranges::move(cuts_of(text.bytes), back_inserter(strings));
  for (std::string& bytes : strings) {
    // What an edited string must be written as is known only if the string is canonical itself.
    const Parsed state = model_codec()->parse(bytes);
    const bool is_canonical = text.canonical && state && spell(*state) == bytes;
    texts.push_back({bytes, is_canonical ? std::optional(bytes) : std::nullopt});
  }
  return texts;
}

std::vector<Call> shrinks_of(const Call& call) {
  Variations<Call> simpler{call};
  simpler.add([](Call& plain) { plain.readings = {}; });
  simpler.add([](Call& plain) { plain.readings.now = Readings{}.now; });
  simpler.add([](Call& plain) { plain.lsn.reset(); });
  for (const std::string& state : shrinks_of_string(call.state))
    simpler.add([&](Call& plain) { plain.state = state; });
  simpler.add_lsns([](Call& plain) -> auto& { return plain.lsn; });
  if (call.readings == Readings{}) return simpler.values;
  simpler.add_lsns([](Call& plain) -> auto& { return plain.readings.log; });
  simpler.add_lsns([](Call& plain) -> auto& { return plain.readings.max; });
  simpler.add_lsns([](Call& plain) -> auto& { return plain.readings.min; });
  return simpler.values;
}

std::vector<Event> shrinks_of(const Event& event) {
  Variations<Event> simpler{event};
  if (event.action == Action::clock) {
    // To one unit, to a whole number of units, or to a little less.
    for (const std::int64_t unit : {86'400'000, 3'600'000, 60'000, 1000, 1}) {
      const std::int64_t units = event.milliseconds / unit;
      if (units == 0) continue;
      const std::int64_t one = units > 0 ? 1 : -1;
      for (const std::int64_t fewer : {one, units / 2, units, units - one}) {
        if (fewer != 0) simpler.add([&](Event& plain) { plain.milliseconds = fewer * unit; });
      }
      if (event.milliseconds % unit == 0 && units != one) break;
    }
    return simpler.values;
  }
  simpler.add([](Event& plain) { plain = {plain.action}; });
  simpler.add([](Event& plain) { plain.crashes = false; });
  if (writes_log(event.action) && (event.stride != Stride::by || event.amount > 2)) {
    simpler.values.push_back({.action = event.action, .amount = 2});
  }
  return simpler.values;
}

}  // namespace lsncheck

#include "controllers/generators/fuzz_inputs.hpp"

#include <algorithm>

#include "controllers/generators/draw.hpp"
#include "controllers/subjects/builtin.hpp"

namespace lsncheck {

Trace decode_codec(std::string_view bytes) { return {.texts = {{std::string(bytes)}}}; }

Trace decode_state(std::string_view bytes) {
  Choices choices(bytes);
  return {.texts = {draw_text(choices)}};
}

Trace decode_step(std::string_view bytes) {
  const std::string_view state = bytes.substr(0, bytes.find('\n'));
  Choices choices(bytes.substr(std::min(state.size() + 1, bytes.size())));
  // The machine's decisions turn on source values that lie close to the state's own.
  const Fields fields = model_codec()->parse(state).value_or(Fields{});
  Call call = draw_call(choices, fields.cs.value_or(fields.ir_start.value_or(0)), Strings::any);
  call.state = state;
  return {.calls = {call}};
}

Trace decode_world(std::string_view bytes) {
  // Fixed widths, so that changing one event's bytes leaves the others as they were.
  const auto take = [&](std::size_t size) {
    const Choices choices(bytes.substr(0, size));
    bytes.remove_prefix(choices.rest().size());
    return choices;
  };
  Choices head = take(profile_bytes);
  const Profile profile = draw_profile(head, {}, {});
  std::vector<Event> events;
  while (!bytes.empty()) {
    Choices choices = take(event_bytes);
    events.push_back(draw_event(choices, profile));
  }
  return trace_of(profile, std::move(events));
}

std::span<const FuzzTarget> fuzz_targets() {
  static constexpr std::array<FuzzTarget, 4> targets = {{{"codec", decode_codec},
                                                         {"state", decode_state},
                                                         {"step", decode_step},
                                                         {"world", decode_world}}};
  return targets;
}

std::vector<std::string> target_names() {
  std::vector<std::string> names;
  for (const FuzzTarget& target : fuzz_targets()) names.emplace_back(target.name);
  names.insert(names.end(), reader_targets.begin(), reader_targets.end());
  return names;
}

const FuzzTarget* decoding_target(std::string_view name) {
  const auto found = std::ranges::find(fuzz_targets(), name, &FuzzTarget::name);
  return found == fuzz_targets().end() ? nullptr : &*found;
}

}  // namespace lsncheck

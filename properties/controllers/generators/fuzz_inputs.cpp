#include "controllers/generators/fuzz_inputs.hpp"

#include <algorithm>

#include "controllers/generators/from_bytes.hpp"
#include "controllers/generators/rules_calls.hpp"
#include "controllers/generators/rules_events.hpp"
#include "controllers/subjects/builtin.hpp"

namespace lsncheck {
namespace {

using rules::FromBytes;
using rules::shared;

rules::Decoder<Lsn> lsns_near(Lsn centre) { return shared<rules::Lsns<FromBytes>>().near(centre); }

/// A fuzzer's streaks are shorter than the gate's, since it runs a case tens of times as slowly.
rules::Decoder<Opening> openings() {
  const auto streaks = [](Streak streak) {
    return rules::Weight{1, rules::Events<FromBytes>::streaks(streak, 1, 64, {})};
  };
  return FromBytes::weighted(rules::Weight{27, FromBytes::just(Opening{})},
                             rules::Weight{2, rules::Events<FromBytes>::timed_runs({})},
                             streaks(Streak::busy_runs), streaks(Streak::crashed_runs),
                             streaks(Streak::idle_runs));
}

}  // namespace

Lsn draw_lsn(Choices& choices, Lsn near) { return lsns_near(near)(choices); }

Time draw_time(Choices& choices) { return shared<rules::Times<FromBytes>>().any(choices); }

Fields draw_fields(Choices& choices, Lsn near) {
  return shared<rules::States<FromBytes>>().any(lsns_near(near))(choices);
}

Text draw_text(Choices& choices) { return shared<rules::States<FromBytes>>().texts(choices); }

std::vector<Edit> draw_edits(Choices& choices) {
  return shared<rules::Typing<FromBytes>>().few_edits(choices);
}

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
  const auto lsns = lsns_near(fields.cs.value_or(fields.ir_start.value_or(0)));
  Call call = shared<rules::Calls<FromBytes>>().single(lsns, rules::Strings::any,
                                                       rules::Years::all)(choices);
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
  const auto& starts = shared<rules::Starts<FromBytes>>();
  static const rules::Decoder<Profile> profiles = starts.profiles({}, starts.any);
  static const rules::Decoder<Opening> any_opening = openings();
  Choices head = take(profile_bytes);
  Opening opening = any_opening(head);
  const Profile profile = profiles(head);
  const rules::Decoder<Event> event = shared<rules::Events<FromBytes>>().in(profile.mix, {});
  std::vector<Event> events;
  while (!bytes.empty()) {
    Choices choices = take(event_bytes);
    events.push_back(event(choices));
  }
  return trace_of(profile, {}, std::move(opening), events);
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

#include "fuzz/mutators.hpp"

#include <algorithm>

#include "controllers/generators/fuzz_inputs.hpp"
#include "controllers/subjects/builtin.hpp"
#include "controllers/subjects/spelling.hpp"

namespace lsncheck {
namespace {

/// Enough for the operation and readings of `decode_step`.
constexpr std::size_t call_bytes = 80;

std::string draw_bytes(Choices& choices, std::size_t count) {
  std::string bytes(count, '\0');
  for (char& byte : bytes) byte = static_cast<char>(choices.number(8));
  return bytes;
}

Fields with_one_change(Choices& choices, Fields fields) {
  const Lsn near = fields.cs.value_or(fields.ir_start.value_or(0));
  if (choices.one_in(4)) return draw_fields(choices, near);
  std::optional<Lsn>& lsn =
      *choices.one_of({&fields.cs, &fields.ce, &fields.ir_start, &fields.ir_end});
  if (lsn) {
    lsn = draw_lsn(choices, near);
  } else {
    fields.ts = draw_time(choices);
  }
  return fields;
}

}  // namespace

std::string mutate_string(Choices& choices, std::string input) {
  if (choices.one_in(3)) return damage(std::move(input), draw_edits(choices));
  const Parsed parsed = model_codec()->parse(input);
  if (!parsed || choices.one_in(3)) return draw_text(choices).bytes;
  return spell(with_one_change(choices, *parsed));
}

std::string mutate_step(Choices& choices, std::string input) {
  const std::size_t end = std::min(input.find('\n'), input.size());
  if (choices.one_in(2))
    return input.replace(end, input.size(), '\n' + draw_bytes(choices, call_bytes));
  std::string state = mutate_string(choices, input.substr(0, end));
  std::erase(state, '\n');
  return input.replace(0, end, state);
}

std::string mutate_world(Choices& choices, std::string input) {
  if (input.size() < profile_bytes) input += draw_bytes(choices, profile_bytes - input.size());
  const std::size_t events = (input.size() - profile_bytes) / event_bytes;
  const auto draw_place = [&] { return profile_bytes + event_bytes * choices.below(events + 1); };
  const std::size_t place = draw_place();
  const std::size_t size = event_bytes * choices.one_of({1U, 1U, 2U, 4U, 8U, 16U});
  switch (choices.below(6)) {
    case 0: return input.replace(0, profile_bytes, draw_bytes(choices, profile_bytes));
    case 1: return input.erase(place, size);
    case 2: return input.replace(place, size, draw_bytes(choices, size));
    case 3: {
      const std::string run = input.substr(draw_place(), size);
      return input.insert(place, run, 0, run.size() - run.size() % event_bytes);
    }
    default: return input.insert(place, draw_bytes(choices, size));
  }
}

}  // namespace lsncheck

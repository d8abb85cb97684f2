#include "controllers/generators/generators.hpp"

#include <rapidcheck.h>

namespace lsncheck {
namespace {

// At RapidCheck's nominal size integers use all their bits; above it they shift out of range.
constexpr int nominal_size = rc::kNominalSize;

constexpr std::size_t text_bytes = 160;
constexpr std::size_t calls_bytes = 512;

std::string_view bytes_of(const std::uint64_t* words, std::size_t count) {
  return {reinterpret_cast<const char*>(words), count * sizeof *words};
}

template <typename Draw>
auto drawn_from(std::size_t bytes, Draw draw) {
  using Words = std::vector<std::uint64_t>;
  return rc::gen::map(rc::gen::container<Words>(bytes / 8, rc::gen::arbitrary<std::uint64_t>()),
                      [draw](const Words& words) {
                        Choices choices(bytes_of(words.data(), words.size()));
                        return draw(choices);
                      });
}

rc::Gen<Event> events(const Profile& profile) {
  static_assert(event_bytes == sizeof(std::uint64_t));
  return rc::gen::map(rc::gen::arbitrary<std::uint64_t>(),
                      [profile = std::make_shared<Profile>(profile)](std::uint64_t word) {
                        Choices choices(bytes_of(&word, 1));
                        return draw_event(choices, *profile);
                      });
}

rc::Gen<Trace> traces(const GeneratorSettings& settings) {
  const rc::Gen<Profile> profiles = drawn_from(profile_bytes, [&settings](Choices& choices) {
    return draw_profile(choices, settings.capabilities, settings.hazards);
  });
  return rc::gen::mapcat(profiles, [&settings](const Profile& profile) {
    const std::size_t length = settings.length.value_or(profile.length);
    return rc::gen::map(rc::gen::container<std::vector<Event>>(length, events(profile)),
                        [&settings, profile](std::vector<Event> drawn) {
                          return without(trace_of(profile, std::move(drawn)), settings.unwanted);
                        });
  });
}

rc::Gen<Trace> call_sequences(const GeneratorSettings& settings) {
  return drawn_from(calls_bytes, [&settings](Choices& choices) {
    return Trace{.calls = draw_calls(choices, settings.strings, settings.samples)};
  });
}

rc::Gen<Trace> strings() {
  return drawn_from(text_bytes,
                    [](Choices& choices) { return Trace{.texts = {draw_text(choices)}}; });
}

}  // namespace

struct Generators::Parts {
  GeneratorSettings settings;
  std::array<rc::Gen<Trace>, 3> by_suite = {traces(settings), call_sequences(settings), strings()};
};

Generators::Generators(const GeneratorSettings& settings)
    : parts_(std::make_unique<Parts>(settings)) {}

Generators::~Generators() = default;

Trace Generators::generate(std::uint64_t seed, Suite suite, std::uint64_t number) const {
  const rc::Random random(rc::Random::Key{seed, index_of(suite), number, 0});
  return parts_->by_suite.at(index_of(suite))(random, nominal_size).value();
}

}  // namespace lsncheck

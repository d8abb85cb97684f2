#include "controllers/checks/codec_properties.hpp"

#include <fmt/core.h>

#include "controllers/subjects/builtin.hpp"
#include "controllers/subjects/spelling.hpp"
#include "support/quoting.hpp"

namespace lsncheck {
namespace {

Parsed parse_exactly(const Codec& codec, std::string_view text) {
  return codec.parse(ExactCopy(text).view());
}

void check_prefixes(const Codec& codec, const Fields& fields, std::string_view canonical,
                    Observations& seen) {
  // The empty prefix is INITIAL, which no reader could tell from a string that was cut off.
  if (canonical.empty()) return;
  // Each prefix ends where the allocation does, as an ExactCopy would.
  std::vector<char> room(canonical.size());
  std::size_t size = 1;
  for (; size < canonical.size(); ++size) {
    char* const prefix = std::span(room).last(size).data();
    const Parsed cut = codec.parse({prefix, canonical.copy(prefix, size)});
    if (cut && !cut->same_lsns(fields)) break;
  }
  seen.test(Property::safe_prefix, size == canonical.size(), [&] {
    const std::string_view cut = canonical.substr(0, size);
    return fmt::format(
        "{} reads a string that was cut off as other LSNs\nwhole: {}\ncut:   {}\nread:  {}",
        codec.name(), quote(canonical), quote(cut), reading_text(codec.parse(cut)));
  });
}

void check_writing(const Codec& codec, const Fields& fields, const std::string& expected,
                   Observations& seen) {
  const std::string written = codec.format(fields);
  seen.test(Property::codec_agreement, written == expected, [&] {
    return fmt::format("{} writes a state differently\nexpected: {}\nwritten:  {}", codec.name(),
                       quote(expected), quote(written));
  });
  const Parsed again = parse_exactly(codec, written);
  seen.test(Property::round_trip, again == fields, [&] {
    return fmt::format("{} does not read back what it wrote\nstate:   {}\nwritten: {}\nread:    {}",
                       codec.name(), quote(spell(fields)), quote(written), reading_text(again));
  });
  check_prefixes(codec, fields, written, seen);
}

void check_canonical(const Codec& codec, const Text& text, const Parsed& parsed,
                     Observations& seen) {
  if (!parsed && !text.canonical) return;
  const std::string wanted = text.canonical ? *text.canonical : spell(*parsed);
  seen.test(Property::canonical_form, parsed && codec.format(*parsed) == wanted, [&] {
    return fmt::format("{} does not give the canonical form\nexpected: {}\ngiven:    {}",
                       codec.name(), quote(wanted),
                       parsed ? quote(codec.format(*parsed)) : reading_text(parsed));
  });
}

}  // namespace

void check_text(const Text& text, const Subjects& subjects, Counters& counters,
                Observations& seen) {
  const std::shared_ptr<Codec> model = model_codec();
  const Parsed expected = parse_exactly(*model, text.bytes);
  const std::string expected_text = expected ? model->format(*expected) : "";
  counters.note_parse(expected);
  for (const auto& codec : subjects.codecs) {
    const Parsed parsed = parse_exactly(*codec, text.bytes);
    seen.test(Property::codec_agreement, parsed == expected, [&] {
      return fmt::format("{} reads a string differently\nexpected: {}\nread:     {}", codec->name(),
                         reading_text(expected), reading_text(parsed));
    });
    if (expected) check_writing(*codec, *expected, expected_text, seen);
    if (parsed.has_value() == expected.has_value() || text.canonical) {
      check_canonical(*codec, text, parsed, seen);
    }
  }
  check_canonical(*model, text, expected, seen);
}

}  // namespace lsncheck

// The codec's properties, for the library on each of its code paths.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <lsncheck/properties.hpp>

namespace lsncheck {
namespace {

std::vector<std::shared_ptr<Codec>> every_library_codec() { return library_subjects().codecs; }

RC_GTEST_PROP(Codec, ReadsAnyStringAsTheModelDoes, (const Text& text)) {
  for (const auto& codec : every_library_codec()) {
    RC_ASSERT(reading_text(codec->parse(text.bytes)) ==
              reading_text(model_codec()->parse(text.bytes)));
  }
}

RC_GTEST_PROP(Codec, WritesAnyStateAsTheModelDoes, (const Fields& state)) {
  for (const auto& codec : every_library_codec())
    RC_ASSERT(codec->format(state) == model_codec()->format(state));
}

RC_GTEST_PROP(Codec, ReadsBackWhatItWrote, (const Fields& state)) {
  for (const auto& codec : every_library_codec())
    RC_ASSERT(codec->parse(codec->format(state)).value() == state);
}

RC_GTEST_PROP(Codec, WritesEverySpellingInOneForm, (const Text& text)) {
  RC_PRE(text.canonical.has_value());
  for (const auto& codec : every_library_codec()) {
    const Parsed state = codec->parse(text.bytes);
    RC_ASSERT(state.has_value());
    RC_ASSERT(codec->format(*state) == *text.canonical);
  }
}

RC_GTEST_PROP(Codec, NeverReadsACutOffStringAsOtherLsns, (const Fields& state)) {
  for (const auto& codec : every_library_codec()) {
    // The empty string is INITIAL, which no reader can tell from a string that was cut off.
    for (std::string cut = codec->format(state); !cut.empty(); cut.pop_back()) {
      const Parsed read = codec->parse(cut);
      if (read) RC_ASSERT(read->same_lsns(state));
    }
  }
}

}  // namespace
}  // namespace lsncheck

// Stands for somebody else's codec in the tests of campaigns. It is the model's, but misbehaves in
// one way for each variable UNRULY_... whose value a string holds.
#include <climits>
#include <cstdlib>
#include <thread>

#include "controllers/subjects/builtin.hpp"
#include "fuzz/subject.hpp"
#include "fuzz/switches.hpp"

namespace lsncheck {
namespace {

void misbehave(std::string_view text) {
  const auto asks = [&](const char* way) {
    const std::string_view word = environment_value(way);
    return !word.empty() && text.find(word) != std::string_view::npos;
  };
  [[maybe_unused]] static void* volatile block = nullptr;
  volatile int largest = INT_MAX;
  if (asks("UNRULY_OVERFLOW")) largest = largest + 1;
  if (asks("UNRULY_ABORT")) std::abort();
  if (asks("UNRULY_MEMORY")) block = std::malloc(std::size_t{1} << 30);
  while (asks("UNRULY_HANG")) std::this_thread::sleep_for(std::chrono::seconds(1));
  static int calls = 0;
  if (!environment_value("UNRULY_FLAKY").empty() && ++calls == 300) std::abort();
}

class UnrulyCodec final : public Codec {
 public:
  std::string name() const override { return "the unruly codec"; }

  Parsed parse(std::string_view text) const override {
    misbehave(text);
    const std::string_view accepted = environment_value("UNRULY_ACCEPT");
    return !accepted.empty() && text.contains(accepted) ? Fields{} : model_codec()->parse(text);
  }

  std::string format(const Fields& fields) const override { return model_codec()->format(fields); }
};

}  // namespace

Subjects fuzz_subjects() {
  return {model_subject(), Comparison::exact, {}, {std::make_shared<UnrulyCodec>()}};
}

}  // namespace lsncheck

#include "fuzz/entry.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <random>

#include "controllers/checks/fitting.hpp"
#include "controllers/checks/judge.hpp"
#include "controllers/trace/text_form.hpp"
#include "fuzz/failing.hpp"
#include "fuzz/subject.hpp"

// Weak, so that a target also links with an engine, or a plain main, that never mutates.
extern "C" [[gnu::weak]] std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size,
                                                      std::size_t size_max);

namespace lsncheck {
namespace {

Trace read_or_exit(std::string_view text) {
  auto trace = read_trace(text);
  if (trace) return *std::move(trace);
  fmt::print(stderr, "line {}: {}\n", trace.error().line, trace.error().message);
  std::_Exit(2);
}

}  // namespace

int fuzz_one(Trace (*decode)(std::string_view), const std::uint8_t* data, std::size_t size) {
  static const bool reads_traces = !environment_value(traces_switch).empty();
  static std::once_flag introduced;
  const Subjects subjects = fuzz_subjects();
  std::call_once(introduced,
                 [&] { fmt::print(stderr, "{}{}\n", subject_mark, subjects.subject->name()); });

  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  Trace trace = reads_traces ? read_or_exit(bytes) : decode(bytes);
  if (const auto skipped =
          reads_traces ? fit_to_subjects(trace, Origin::trace_file, subjects) : std::nullopt) {
    fmt::print(stderr, "{}{}\n", skipped_mark, *skipped);
    return 0;
  }
  Counters counters;
  const CaseResult result = judge(trace, subjects, counters);
  for (const Violation& violation : result.violations) {
    if (trace.expected_violations.contains(violation.property)) continue;
    fail_input(violation.property, violation.detail, write_trace(trace));
  }
  return 0;
}

std::size_t mutate_one(Mutator mutate, std::uint8_t* data, std::size_t size, std::size_t size_max,
                       unsigned seed) {
  static const bool wanted = environment_value(plain_switch).empty();
  // libFuzzer's own generator is minstd_rand, whose next numbers the same seed would repeat.
  std::ranlux24_base random(seed);
  if (LLVMFuzzerMutate != nullptr && (!wanted || random() % 2 == 0)) {
    return LLVMFuzzerMutate(data, size, size_max);
  }
  std::array<char, mutation_bytes> noise{};
  std::ranges::generate(noise, [&] { return static_cast<char>(random()); });
  Choices choices({noise.data(), noise.size()});
  const std::string changed = mutate(choices, {reinterpret_cast<const char*>(data), size});
  return changed.copy(reinterpret_cast<char*>(data), size_max);
}

}  // namespace lsncheck

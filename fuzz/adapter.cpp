#include "fuzz/adapter.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "checks/judge.hpp"
#include "fuzz/subject.hpp"
#include "trace/text_form.hpp"

namespace lsncheck {

int fuzz_one(Trace (*decode)(std::string_view), const std::uint8_t* data, std::size_t size) {
  const Trace trace = decode({reinterpret_cast<const char*>(data), size});
  Reach reach;
  const Verdict verdict = judge(trace, fuzz_lineup(), reach);
  if (verdict.violations.empty()) return 0;
  const Violation& first = verdict.violations.front();
  fmt::print(stderr, "{}: {}\n\n{}", name_of(first.property), first.detail, write_trace(trace));
  std::abort();
}

}  // namespace lsncheck

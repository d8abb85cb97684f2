#include "fuzz/campaign/cause.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "controllers/generators/fuzz_inputs.hpp"
#include "fuzz/switches.hpp"
#include "support/errors.hpp"

namespace lsncheck {
namespace {

constexpr auto npos = std::string_view::npos;

std::string_view before(std::string_view text, std::string_view end) {
  return text.substr(0, text.find(end));
}

/// What follows the first `start`, or nothing.
std::string_view after(std::string_view text, std::string_view start) {
  const std::size_t at = text.find(start);
  return at == npos ? "" : text.substr(at + start.size());
}

/// "codec.cpp:54" for "#0 0x55 in advance() /src/codec.cpp:54:52". Nothing for a frame with no
/// source, or with that of the C or C++ library or of a sanitizer, where no mistake of ours lies.
std::optional<std::string_view> place_of_frame(std::string_view frame) {
  constexpr std::array foreign = {"/include/c++/", "/compiler-rt/", "sysdeps/", "nptl/",
                                  "stdlib/abort",  "assert/assert", "libstdc++"};
  if (frame.ends_with(')') || !frame.contains(" in ") ||
      std::ranges::any_of(foreign, [&](const char* part) { return frame.contains(part); })) {
    return std::nullopt;
  }
  const std::string_view file = frame.substr(frame.find_last_of("/ ") + 1);
  const std::size_t colon = file.find(':');
  if (colon == npos) return std::nullopt;
  return file.substr(0, file.find(':', colon + 1));
}

std::string first_own_place(std::string_view report) {
  for (; !report.empty(); report = after(report, "\n")) {
    const std::string_view line = before(report, "\n");
    if (!line.starts_with("    #")) continue;
    if (const auto place = place_of_frame(line)) return std::string(*place);
  }
  return "";
}

Cause violation_cause(std::string_view target, std::string_view report) {
  Cause cause{std::string(before(report, ": ")), "",
              std::string(before(after(report, ": "), "\n\n"))};
  if (decoding_target(target) != nullptr) return cause;
  cause.kind = name_of(Property::reader_check);  // An earlier release's log calls it round-trip.
  // A reader's checks share one property, and differ in the words that their message begins with.
  const std::size_t words = cause.detail.find_first_not_of("abcdefghijklmnopqrstuvwxyz -'");
  cause.place =
      fmt::format("{} {}", target, cause.detail.substr(0, std::min<std::size_t>(words, 60)));
  return cause;
}

Cause placed(std::string_view kind, std::string_view what, std::string_view report) {
  const std::string place = first_own_place(report);
  return {std::string(kind), place,
          fmt::format("{}{}{}", what, place.empty() ? "" : " at ", place)};
}

}  // namespace

std::string Cause::key() const {
  std::string key(released_name(kind));
  if (!place.empty()) key += "-" + place;
  std::ranges::replace_if(
      key, [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; }, '-');
  return key.substr(0, key.find_last_not_of('-') + 1);
}

std::optional<Cause> cause_in(std::string_view target, std::string_view log) {
  if (const auto assumption = after(log, assertion_mark); !assumption.empty()) {
    fail_assertion(fmt::format("{}, in fuzz_{}", before(assumption, "\n"), target));
  }
  if (log.contains(violation_mark)) return violation_cause(target, after(log, violation_mark));
  if (const auto report = after(log, ": runtime error: "); !report.empty()) {
    return placed("undefined-behavior", before(report, "\n"), report);
  }
  if (const auto report = after(log, "ERROR: LeakSanitizer: "); !report.empty()) {
    return placed("memory-leak", "memory is never freed that was allocated", report);
  }
  if (const auto report = after(log, "ERROR: AddressSanitizer: "); !report.empty()) {
    const std::string_view kind = before(after(report, "SUMMARY: AddressSanitizer: "), " ");
    return placed(kind.empty() ? "crash" : kind, "AddressSanitizer stopped the target", report);
  }
  const std::string_view report = after(log, "ERROR: libFuzzer: ");
  if (report.empty()) return std::nullopt;
  const std::string_view headline = before(report, "\n");
  for (const char* kind : {"timeout", "out-of-memory"}) {
    // Where it was when the limit was reached is chance.
    if (headline.starts_with(kind)) return Cause{kind, std::string(target), std::string(headline)};
  }
  return placed("crash", headline, report);
}

}  // namespace lsncheck

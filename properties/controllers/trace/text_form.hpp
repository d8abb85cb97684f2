// A trace as text that a person can read, write and diff. docs/traces.md is its manual.
#pragma once

#include <cstddef>
#include <expected>
#include <string>
#include <string_view>

#include "controllers/trace/trace.hpp"

namespace lsncheck {

inline constexpr std::string_view trace_magic = "lsncheck-trace";
inline constexpr int trace_version = 1;
inline constexpr std::size_t trace_lines_max = 100'000;

struct TraceError {
  std::size_t line = 0;  ///< Counted from 1.
  std::string message;
};

/// Reads UTF-8 text: `read_trace("lsncheck-trace 1\ncommit\n")->events.size() == 1`.
std::expected<Trace, TraceError> read_trace(std::string_view text);

/// Writes text that `read_trace` gives back whole. Each line of `comment` goes under the header.
std::string write_trace(const Trace& trace, std::string_view comment = {});

/// One event as it stands on its line: "commit +2", "mark crash-before-store".
std::string event_text(const Event& event);

/// The line of one call, and of one string for the codecs.
std::string call_text(const Call& call);
std::string parse_line(const Text& text);

/// One expectation as it stands on its line: "expect state TFEND".
std::string expectation_text(const Expectation& expectation);

/// "log=0x… max=null min=0x… now=…", as on `start` and `call` lines.
std::string readings_text(const Readings& readings);

}  // namespace lsncheck

#include <fmt/core.h>

#include "controllers/trace/text_form.hpp"
#include "support/quoting.hpp"

namespace lsncheck {
namespace {

std::string stride_text(const Event& event) {
  const auto small = static_cast<std::uint32_t>(event.amount);
  switch (event.stride) {
    case Stride::at: return " at " + lsn_text(event.amount);
    case Stride::ones: return fmt::format(" ones {}", small);
    default:
      if (event.amount == 1) return "";
      return " +" + (small == event.amount ? std::to_string(small) : lsn_text(event.amount));
  }
}

std::string seconds_text(std::int64_t milliseconds) {
  const std::int64_t size = std::abs(milliseconds);
  const std::string whole = fmt::format(" {}{}", milliseconds < 0 ? '-' : '+', size / 1000);
  return size % 1000 == 0 ? whole : fmt::format("{}.{:03}", whole, size % 1000);
}

}  // namespace

std::string event_text(const Event& event) {
  std::string text(name_of(event.action));
  if (writes_log(event.action)) return text + stride_text(event);
  if (event.action == Action::clock) return text + seconds_text(event.milliseconds);
  if (event.count != 0) text += fmt::format(" {}", event.count);
  if (event.second_run) text += " second";
  if (event.crashes) {
    text += event.action == Action::deliver ? " crash-halfway" : " crash-before-store";
  }
  return text;
}

std::string expectation_text(const Expectation& expectation) {
  switch (expectation.kind) {
    case Expectation::Kind::state: return "expect state " + expectation.state_name;
    case Expectation::Kind::no_range: return "expect no-range";
    case Expectation::Kind::refusal: return "expect refusal";
    default:
      return "expect range " + span_text(expectation.range) +
             (expectation.reprocessing ? " reprocessing" : "");
  }
}

std::string readings_text(const Readings& readings) {
  return fmt::format("log={} max={} min={} now={}", lsn_text(readings.log),
                     readings.max ? lsn_text(*readings.max) : "null", lsn_text(readings.min),
                     time_text(readings.now));
}

std::string call_text(const Call& call) {
  return fmt::format("call {} {} {}{}", name_of(call.operation), quote(call.state),
                     readings_text(call.readings), call.lsn ? " lsn=" + lsn_text(*call.lsn) : "");
}

std::string parse_line(const Text& text) {
  return "parse " + quote(text.bytes) + (text.canonical ? " as " + quote(*text.canonical) : "");
}

std::string write_trace(const Trace& trace, std::string_view comment) {
  std::string text = fmt::format("{} {}\n", trace_magic, trace_version);
  while (!comment.empty()) {
    const std::string_view line = comment.substr(0, comment.find_first_of("\r\n"));
    text += fmt::format("# {}\n", line);
    comment.remove_prefix(std::min(line.size() + 1, comment.size()));
  }
  for (const Hazard hazard : trace.hazards.values()) {
    text += fmt::format("hazard {}\n", name_of(hazard));
  }
  if (trace.runs_world() || trace.start != Readings{}) {
    text += "start " + readings_text(trace.start) + "\n";
  }
  auto expectation = trace.expectations.begin();
  for (std::size_t i = 0; i < trace.events.size(); ++i) {
    text += event_text(trace.events[i]) + "\n";
    for (; expectation != trace.expectations.end() && expectation->event == i; ++expectation) {
      text += expectation_text(*expectation) + "\n";
    }
  }
  for (const Call& call : trace.calls) text += call_text(call) + "\n";
  for (const Text& probe : trace.texts) text += parse_line(probe) + "\n";
  for (const Property property : trace.expected_violations.values()) {
    text += fmt::format("expect violation {}\n", name_of(property));
  }
  return text;
}

}  // namespace lsncheck

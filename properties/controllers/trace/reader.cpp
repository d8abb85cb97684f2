#include <fmt/core.h>

#include <limits>

#include "controllers/trace/text_form.hpp"
#include "controllers/trace/words.hpp"

namespace lsncheck {
namespace {

constexpr std::int64_t count_max = std::numeric_limits<std::int32_t>::max();

void read_header(Words& words) {
  if (!words.skip(trace_magic)) {
    words.refuse(fmt::format("the header \"{} {}\"", trace_magic, trace_version));
  }
  const std::int64_t version = words.take_number(1, count_max);
  if (version > trace_version) {
    throw BadLine(fmt::format("this is trace format {}, and this release reads up to format {}",
                              version, trace_version));
  }
}

/// Reads KEY=VALUE pairs in any order. `lsn` is a key only where the caller has a place for it.
Readings read_readings(Words& words, std::optional<Lsn>* lsn) {
  Readings readings;
  std::string seen;
  const auto key = [&](std::string_view name) {
    if (!words.skip(name)) return false;
    if (seen.contains(name)) throw BadLine(fmt::format("{} is given twice", name));
    if (!words.skip_sign("=")) words.refuse("\"=\"");
    seen += fmt::format("{} ", name);
    return true;
  };
  while (!words.at_end()) {
    if (key("log")) {
      readings.log = words.take_lsn();
    } else if (key("max")) {
      readings.max = words.skip("null") ? std::nullopt : std::optional(words.take_lsn());
    } else if (key("min")) {
      readings.min = words.take_lsn();
    } else if (key("now")) {
      readings.now = words.take_as("a time such as 2026-03-01T08:00:00", parse_time);
    } else if (lsn != nullptr && key("lsn")) {
      *lsn = words.take_lsn();
    } else {
      words.refuse("log=, max=, min= or now=");
    }
  }
  for (const std::string_view name : {"log", "max", "min"}) {
    if (!seen.contains(name)) words.refuse(fmt::format("{}=", name));
  }
  return readings;
}

void read_stride(Words& words, Event& event) {
  if (words.skip("at")) {
    event.stride = Stride::at;
    event.amount = words.take_lsn();
  } else if (words.skip("ones")) {
    event.stride = Stride::ones;
    event.amount = static_cast<Lsn>(words.take_number(1, 79));
  } else if (words.skip_sign("+")) {
    const bool hex = words.peek().starts_with("0x") || words.peek().starts_with("0X");
    event.amount = hex ? words.take_lsn() : static_cast<Lsn>(words.take_number(1, UINT32_MAX));
    if (event.amount == 0) throw BadLine("the log must move by at least 1");
  } else if (!words.at_end()) {
    words.refuse("+N, \"ones BITS\" or \"at LSN\"");
  }
}

std::optional<std::int64_t> parse_milliseconds(std::string_view seconds) {
  const std::size_t point = std::min(seconds.find('.'), seconds.size());
  const std::string_view whole = seconds.substr(0, point);
  std::string fraction(seconds.substr(std::min(point + 1, seconds.size())));
  if (whole.empty() || whole == "-" || seconds.ends_with('.') || fraction.size() > 3)
    return std::nullopt;
  fraction.resize(3, '0');
  return parse_number(std::string(whole) + fraction, -1000 * count_max, 1000 * count_max);
}

Event read_event(Words& words) {
  Event event{words.take_name<Action>("start, hazard, call, parse, expect or an event")};
  if (writes_log(event.action)) {
    read_stride(words, event);
  } else if (event.action == Action::clock) {
    words.skip_sign("+");
    event.milliseconds = words.take_as(
        "seconds, with up to three decimals, from -2147483647 to 2147483647", parse_milliseconds);
  } else if (!belongs_to_package(event.action)) {
    if (!words.at_end()) event.count = static_cast<std::int32_t>(words.take_number(1, count_max));
  } else {
    event.second_run = belongs_to_update_run(event.action) && words.skip("second");
    event.crashes =
        can_crash_within(event.action) &&
        words.skip(event.action == Action::deliver ? "crash-halfway" : "crash-before-store");
  }
  return event;
}

void read_expectation(Words& words, Trace& trace) {
  if (words.skip("violation")) {
    const auto property = words.take_name<Property>("a property");
    if (property == Property::expectation) throw BadLine("a failed expectation cannot be expected");
    trace.expected_violations.insert(property);
    return;
  }
  if (trace.events.empty() || !operation_of(trace.events.back().action) || !trace.calls.empty() ||
      !trace.texts.empty()) {
    throw BadLine("this expectation must follow an event that calls the subject");
  }
  Expectation expectation{.event = trace.events.size() - 1};
  if (words.skip("state")) {
    if (words.peek().empty()) words.refuse("a state's name");
    expectation.state_name = upper_case(words.take());
  } else if (words.skip("range")) {
    expectation.kind = Expectation::Kind::range;
    expectation.range.from = words.take_lsn();
    if (!words.skip_sign("..")) words.refuse("\"..\"");
    expectation.range.to = words.take_lsn();
    expectation.reprocessing = words.skip("reprocessing");
  } else if (words.skip("no-range")) {
    expectation.kind = Expectation::Kind::no_range;
  } else if (words.skip("refusal")) {
    expectation.kind = Expectation::Kind::refusal;
  } else {
    words.refuse("state, range, no-range, refusal or violation");
  }
  trace.expectations.push_back(std::move(expectation));
}

class Reader {
 public:
  void read_line(std::string_view line) {
    Words words(line);
    if (words.at_end()) return;
    if (has_header_) {
      read_statement(words);
    } else {
      read_header(words);
      has_header_ = true;
    }
    if (!words.at_end()) words.refuse("the end of the line");
  }

  Trace finish() {
    if (!has_header_) throw BadLine("the file is empty, or holds only comments");
    return std::move(trace_);
  }

 private:
  void read_statement(Words& words) {
    if (words.skip("start")) {
      read_start(words);
    } else if (words.skip("hazard")) {
      trace_.hazards.insert(words.take_name<Hazard>("a hazard"));
    } else if (words.skip("expect")) {
      read_expectation(words, trace_);
    } else if (words.skip("call")) {
      Call call{words.take_name<Operation>("an operation"), words.take_string()};
      call.readings = read_readings(words, &call.lsn);
      trace_.calls.push_back(std::move(call));
    } else if (words.skip("parse")) {
      Text text{words.take_string()};
      if (words.skip("as")) text.canonical = words.take_string();
      trace_.texts.push_back(std::move(text));
    } else {
      trace_.events.push_back(read_event(words));
    }
  }

  void read_start(Words& words) {
    if (has_start_ || !trace_.events.empty()) {
      throw BadLine("start may stand only once, before the first event");
    }
    has_start_ = true;
    trace_.start = read_readings(words, nullptr);
    if (!is_valid_start(trace_.start)) {
      throw BadLine(
          "a source starts with min <= log+1, with max null, below min or at log, and "
          "with log <= " +
          lsn_text(log_ceiling));
    }
  }

  Trace trace_;
  bool has_header_ = false;
  bool has_start_ = false;
};

}  // namespace

std::expected<Trace, TraceError> read_trace(std::string_view text) {
  Reader reader;
  std::size_t number = 0;
  try {
    do {
      if (++number > trace_lines_max) {
        throw BadLine(fmt::format("a trace may have at most {} lines", trace_lines_max));
      }
      const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
      reader.read_line(line);
      text.remove_prefix(line.size());
      text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    } while (!text.empty());
    return reader.finish();
  } catch (const BadLine& error) {
    return std::unexpected(TraceError{number, error.what()});
  }
}

}  // namespace lsncheck

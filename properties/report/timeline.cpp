#include "report/timeline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "controllers/subjects/builtin.hpp"
#include "support/quoting.hpp"
#include "support/text.hpp"

namespace lsncheck {
namespace {

constexpr std::size_t digits_least = 4;
constexpr std::size_t quoted_bytes_most = 100;

std::string short_quote(std::string_view text) {
  return quote(text.substr(0, quoted_bytes_most)) + (text.size() > quoted_bytes_most ? "..." : "");
}

bool is(const Moment& moment, Action action) {
  return moment.event && moment.event->action == action;
}

}  // namespace

Timeline::Timeline(const Trace& trace, std::span<const Moment> moments, const Violation* violation)
    : trace_(trace), moments_(moments), violation_(violation) {
  gather_lsns();
  bool closing = false;
  for (const Moment& moment : moments) {
    if (is(moment, Action::deliver) && !moment.effect.read && &moment != &moments.back() &&
        !moment.event->crashes) {
      continue;  // Its run has already said that there is nothing to read.
    }
    TimelineRow row = row_of(moment);
    row.number = rows_.size() + 1;
    if (moment.event && moment.event->second_run) row.what += " (2nd run)";
    if (violation == nullptr) {
      row.violated = moment.violated.joined();
    } else if (&moment == &moments.back()) {
      row.violated = name_of(violation->property);
    }
    row.begins_closing = moment.closing && !std::exchange(closing, true);
    row.moment = &moment;
    rows_.push_back(std::move(row));
  }
}

std::string Timeline::text() const {
  constexpr std::size_t rows_at_each_end = 20;
  const bool is_long = rows_.size() > 3 * rows_at_each_end;
  std::size_t width = 0;
  for (const TimelineRow& row : rows_) width = std::max(width, row.what.size());
  std::string text;
  if (!start().empty()) text += fmt::format("      {:{}}  {}\n", "start", width, start());
  std::size_t left_out = 0;
  for (const TimelineRow& row : rows_) {
    const bool in_middle =
        row.number > rows_at_each_end && row.number + rows_at_each_end <= rows_.size();
    if (is_long && in_middle && row.violated.empty() && !row.begins_closing) {
      ++left_out;
      continue;
    }
    if (left_out > 0)
      text += fmt::format("      ... {} ...\n", counted(std::exchange(left_out, 0), "more row"));
    if (row.begins_closing) text += "      -- from here on, no faults --\n";
    std::string line = fmt::format("{:4}  {:{}}  {}", row.number, row.what, width, row.result);
    if (!row.violated.empty()) line += "   <- " + row.violated;
    text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return text;
}

void Timeline::gather_lsns() {
  const auto add_span = [&](const Span& span) { lsns_.insert(lsns_.end(), {span.from, span.to}); };
  lsns_.push_back(trace_.start.log);
  for (const Moment& moment : moments_) {
    lsns_.push_back(moment.readings.log);
    if (is(moment, Action::commit)) changes_.push_back(moment.readings.log);
    if (moment.reply && moment.reply->range) add_span(*moment.reply->range);
  }
  if (violation_ != nullptr && violation_->span) add_span(*violation_->span);
  std::ranges::sort(lsns_);
  lsns_.erase(std::unique(lsns_.begin(), lsns_.end()), lsns_.end());
  shared_digits_ = 20 - digits_least;
  const auto head = [&](Lsn lsn) { return lsn >> (80 - 4 * shared_digits_); };
  while (head(lsns_.front()) != head(lsns_.back()) && shared_digits_ > 0) --shared_digits_;
}

std::string Timeline::short_lsn(Lsn lsn) const {
  const std::size_t bits = 80 - 4 * shared_digits_;
  if (shared_digits_ < digits_least || lsn >> bits != lsns_.front() >> bits) return lsn_text(lsn);
  return (lsn >> bits == 0 ? "0x" : "..") + lsn_text(lsn).substr(2 + shared_digits_);
}

std::string Timeline::start() const {
  if (!trace_.runs_world()) return "";
  const Readings& start = trace_.start;
  return fmt::format("log {}, max {}, min {}{}", lsn_text(start.log),
                     start.max ? short_lsn(*start.max) : "NULL", short_lsn(start.min),
                     start.now == Readings{}.now ? "" : ", at " + time_text(start.now));
}

std::string Timeline::harm() const {
  if (violation_ == nullptr) return "";
  const auto& [property, detail, span] = *violation_;
  const std::string changes = span ? changes_in(*span, changes_.size()) : "";
  if (changes.empty()) return "";
  switch (property) {
    case Property::no_missed_range:
    case Property::no_missed_change: return "lost: " + changes;
    case Property::no_repeated_range:
    case Property::duplicates_flagged: return "repeated: " + changes;
    case Property::recovers: return "undelivered: " + changes;
    default: return "";
  }
}

std::string Timeline::changes_in(const Span& span, std::size_t most) const {
  std::string names;
  for (std::size_t i = 0; i < changes_.size() && most > 0; ++i) {
    if (changes_[i] < span.from || changes_[i] > span.to) continue;
    names += fmt::format("{}c{}", names.empty() ? "" : ", ", i + 1);
    --most;
  }
  return names;
}

std::string Timeline::state_text(const std::string& state, bool with_position) const {
  const Parsed fields = model_codec()->parse(state);
  if (!fields) return short_quote(state);
  const std::string name(name_of(fields->name));
  return with_position && fields->cs ? fmt::format("{} at {}", name, short_lsn(*fields->cs)) : name;
}

std::string Timeline::answer_text(const Moment& moment) const {
  const Call& call = *moment.call;
  const Reply& reply = *moment.reply;
  const bool opens = call.operation == Operation::get_processing_range;
  std::vector<std::string> parts;
  if (!reply.state.empty() && model_codec()->parse(reply.state)) {
    parts.push_back(state_text(call.state, false) + " -> " + state_text(reply.state, !opens));
  } else if (reply.state != call.state) {
    parts.push_back("stores " + short_quote(reply.state));
  }
  if (reply.error) {
    parts.push_back("refuses: " + short_quote(*reply.error));
  } else if (reply.range) {
    parts.push_back(
        fmt::format("range {} to {}", short_lsn(reply.range->from), short_lsn(reply.range->to)));
    if (reply.range->reprocessing) parts.emplace_back("reprocessing");
  } else if (opens) {
    parts.emplace_back("nothing to read");
  }
  if (parts.empty()) parts.emplace_back("keeps its state");
  if (moment.event && moment.event->crashes) parts.emplace_back("CRASH before it is stored");
  std::string text;
  for (const std::string& part : parts) text += (text.empty() ? "" : ", ") + part;
  return text;
}

std::string Timeline::delivery_text(const Moment& moment) const {
  const Effect& effect = moment.effect;
  if (effect.read_failed) return "the read fails with error 313";
  const std::string text =
      effect.delivered > 0 ? changes_in(*effect.read, effect.delivered) : "no change";
  return moment.event->crashes ? text + ", CRASH halfway" : text;
}

TimelineRow Timeline::row_of(const Moment& moment) const {
  const auto row = [](std::string_view what, std::string result) {
    return TimelineRow{.what = std::string(what), .result = std::move(result)};
  };
  if (moment.text) return row("parse", quote(*moment.text));
  const auto& [log, max, min, now] = moment.readings;
  if (!moment.event) {
    return row(
        name_of(moment.call->operation),
        fmt::format("log {}, max {}, min {}{}", lsn_text(log), max ? lsn_text(*max) : "NULL",
                    lsn_text(min), moment.call->lsn ? ", lsn " + lsn_text(*moment.call->lsn) : ""));
  }
  if (moment.call) return row(name_of(moment.call->operation), answer_text(moment));
  switch (moment.event->action) {
    case Action::commit: return row("commit " + changes_in({log, log}, 1), "at " + short_lsn(log));
    case Action::activity: return row("other activity", "log moves to " + short_lsn(log));
    case Action::heartbeat: return row("heartbeat", "log and max move to " + short_lsn(log));
    case Action::capture: return row("capture", "max moves to " + short_lsn(*max));
    case Action::cleanup: return row("cleanup", "min moves to " + short_lsn(min));
    case Action::clock: return row("clock", "moves to " + time_text(now));
    case Action::snapshot: return row("copy a snapshot", "taken at " + short_lsn(log));
    case Action::quiet_copy: return row("copy the source", "as of " + short_lsn(log));
    case Action::bare_copy:
      return row("copy the source", "from " + short_lsn(log) + ", with no mark first");
    case Action::deliver: return row("deliver", delivery_text(moment));
    case Action::fail: return row("deliver", "FAILS, and the run goes on");
    default: return row("CRASH", "");
  }
}

std::string needs_text(const Finding& finding) {
  if (!finding.replayed)
    return "unknown: the controller broke before it could be shrunk and replayed";
  if (finding.flaky) return "unknown: it is flaky, and did not recur each time it was replayed";
  std::vector<std::string> needs;
  for (const Hazard hazard : finding.trace.hazards.values()) {
    needs.push_back(fmt::format("the hazard {}", name_of(hazard)));
  }
  for (const Ingredient ingredient : finding.needs.values()) {
    needs.emplace_back(entry_of(ingredient).meaning);
  }
  if (needs.empty()) {
    return finding.trace.runs_world() ? "nothing: it happens in ordinary runs" : "only this input";
  }
  std::string text = needs.front();
  for (std::size_t i = 1; i < needs.size(); ++i)
    text += (i + 1 < needs.size() ? ", " : " and ") + needs[i];
  return text;
}

std::string cause_text(const Finding& finding) {
  if (finding.flaky) {
    return "The reply depends on more than the request: on memory, chance or the real clock.";
  }
  const std::vector<Hazard> hazards = finding.trace.hazards.values();
  if (!hazards.empty()) {
    return fmt::format("The way the controller is used: {}.", entry_of(hazards.front()).meaning);
  }
  const PropertyEntry& entry = entry_of(finding.violation.property);
  if (entry.cause_with_cleanup.empty() || !finding.needs.contains(Ingredient::cleanup)) {
    return std::string(entry.likely_cause);
  }
  return fmt::format("{} {}", entry.likely_cause, entry.cause_with_cleanup);
}

std::string origin_text(const Finding& finding) {
  if (finding.engine == "replay") return finding.file;
  if (finding.engine == "explorer") return "the explorer, as a shortest counterexample";
  std::string text = "RapidCheck, in case " + grouped(finding.case_number);
  if (finding.original_size == finding.trace.size()) return text;
  return fmt::format("{}; shrunk from {} to {}", text, counted(finding.original_size, "event"),
                     finding.trace.size());
}

}  // namespace lsncheck

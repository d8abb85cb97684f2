#include "controllers/checks/judge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "controllers/checks/agreement.hpp"
#include "controllers/checks/codec_properties.hpp"
#include "controllers/subjects/builtin.hpp"
#include "controllers/trace/text_form.hpp"
#include "controllers/world/closing.hpp"
#include "support/quoting.hpp"

namespace lsncheck {
namespace {

bool meets(const Expectation& expectation, const Reply& reply) {
  switch (expectation.kind) {
    case Expectation::Kind::state: {
      const Parsed state = model_codec()->parse(reply.state);
      return state && name_of(state->name) == expectation.state_name;
    }
    case Expectation::Kind::range:
      return !reply.error && reply.range == Range{expectation.range, expectation.reprocessing};
    case Expectation::Kind::no_range: return !reply.error && !reply.range;
    default: return reply.error.has_value();
  }
}

/// The range that a run would have been given with this string, for a mark outside any run.
std::optional<Range> open_range_of(std::string_view state) {
  const Parsed fields = model_codec()->parse(state);
  if (!fields || !fields->cs || fields->ce <= fields->cs) return std::nullopt;
  return Range{{*fields->cs + 1, *fields->ce}, fields->name != StateName::tfstart};
}

/// One trace on its way. It runs until it needs an answer, so that many can wait together.
class Execution {
 public:
  Execution(const Trace& trace, const Subjects& subjects, Agreement& agreement, Counters& counters,
            bool recording)
      : trace_(trace),
        subjects_(subjects),
        agreement_(agreement),
        counters_(counters),
        recording_(recording),
        world_(trace.start, subjects.subject->capabilities(), trace.hazards),
        seen_(counters.tally),
        in_world_(trace.runs_world()) {}

  /// The next request, or null when the trace is over.
  const Request* advance() {
    while (in_world_ && next_event()) {
      if (operation_of(event_.action)) {
        request_ = world_.request(event_);
        return &request_;
      }
      const Effect effect = world_.apply(event_, seen_);
      if (recording_) record({.event = event_, .effect = effect});
    }
    in_world_ = false;
    return next_call();
  }

  void answer(const Reply& reply) {
    ++counters_.steps;
    // The request borrows the stored string, which the world is about to replace.
    std::optional<Call> call;
    if (recording_) {
      call = {request_.operation, std::string(request_.state), request_.readings, request_.lsn};
    }
    if (in_world_) {
      answer_in_world(reply);
    } else {
      agreement_.check(request_, reply, seen_);
    }
    if (!recording_) return;
    record(
        {.event = in_world_ ? std::optional(event_) : std::nullopt, .call = call, .reply = reply});
  }

  CaseResult finish() {
    for (const Text& text : trace_.texts) {
      if (subjects_.codecs.empty()) break;
      ++counters_.strings;
      check_text(text, subjects_, counters_, seen_);
      if (recording_) record({.text = text.bytes});
    }
    seen_.note(Horizon{.events = trace_.events.size()});
    counters_.traces += trace_.runs_world() ? 1 : 0;
    counters_.call_sequences += asked_call_ ? 1 : 0;
    return {seen_.violations(), std::move(timeline_)};
  }

 private:
  bool next_event() {
    while (events_taken_ < trace_.events.size()) {
      event_ = trace_.events[events_taken_++];
      if (world_.applies(event_)) return true;
      check_expectations(nullptr);
    }
    closing_began_ = true;
    const std::optional<Event> event = closing_.next(world_, seen_);
    if (event) event_ = *event;
    if (!event && recording_) attach_violations(timeline_.back());
    return event.has_value();
  }

  const Request* next_call() {
    while (subjects_.comparison != Comparison::none && calls_taken_ < trace_.calls.size()) {
      const Call& call = trace_.calls[calls_taken_++];
      if (!world_.capabilities().offers(call.operation)) continue;
      request_ = {call.operation, call_state_.emplace(call.state).view(), call.readings, call.lsn};
      if (call.operation == Operation::mark_processed_range &&
          subjects_.comparison == Comparison::conform) {
        request_.range = open_range_of(call.state);
      }
      asked_call_ = true;
      return &request_;
    }
    return nullptr;
  }

  void answer_in_world(const Reply& reply) {
    if (agreement_.check(request_, reply, seen_) == "update-partial") ++counters_.load_loops;
    world_.answer(event_, reply, seen_);
    if (!closing_began_) check_expectations(&reply);
  }

  /// Checks those of the event just taken. One that was skipped has no reply, and meets none.
  void check_expectations(const Reply* reply) {
    const auto& all = trace_.expectations;
    for (; expectations_met_ < all.size() && all[expectations_met_].event + 1 == events_taken_;
         ++expectations_met_) {
      const Expectation& expectation = all[expectations_met_];
      seen_.test(Property::expectation, reply != nullptr && meets(expectation, *reply), [&] {
        const std::string got =
            reply == nullptr ? "it could not happen at that point"
                             : fmt::format("the answer was {} with {}", quote(reply->state),
                                           reply->range ? span_text(*reply->range) : "no range");
        return fmt::format("event {} ({}) has \"{}\", but {}", events_taken_, event_text(event_),
                           expectation_text(expectation), got);
      });
    }
  }

  void record(Moment moment) {
    moment.closing = moment.event && closing_began_;
    moment.readings = moment.call ? moment.call->readings : world_.source().readings();
    attach_violations(moment);
    timeline_.push_back(std::move(moment));
  }

  void attach_violations(Moment& moment) {
    const std::vector<Violation>& violations = seen_.violations();
    for (; violations_attached_ < violations.size(); ++violations_attached_) {
      moment.violated.insert(violations[violations_attached_].property);
    }
  }

  const Trace& trace_;
  const Subjects& subjects_;
  Agreement& agreement_;
  Counters& counters_;
  bool recording_;
  World world_;
  Closing closing_;
  Observations seen_;
  bool in_world_;
  bool closing_began_ = false;
  bool asked_call_ = false;
  std::size_t events_taken_ = 0;
  std::size_t calls_taken_ = 0;
  std::size_t expectations_met_ = 0;
  std::size_t violations_attached_ = 0;
  Event event_;
  Request request_;
  std::optional<ExactCopy> call_state_;
  std::vector<Moment> timeline_;
};

CaseResult run_alone(Execution execution, Subject& subject, Reply& reply) {
  while (const Request* request = execution.advance()) {
    subject.step(*request, reply);
    execution.answer(reply);
  }
  return execution.finish();
}

void run_together(std::deque<Execution>& executions, Subject& subject) {
  std::vector<Execution*> waiting;
  std::vector<Request> requests;
  std::vector<Reply> replies(subject.batch_size());
  for (auto fresh = executions.begin(); fresh != executions.end() || !waiting.empty();) {
    while (fresh != executions.end() && waiting.size() < replies.size())
      waiting.push_back(&*fresh++);
    requests.clear();
    std::erase_if(waiting, [&](Execution* execution) {
      const Request* request = execution->advance();
      if (request != nullptr) requests.push_back(*request);
      return request == nullptr;
    });
    subject.step_all(requests, replies);
    for (std::size_t i = 0; i < waiting.size(); ++i) waiting[i]->answer(replies[i]);
  }
}

CaseResult judge_one(const Trace& trace, const Subjects& subjects, Counters& counters,
                     bool recording) {
  Agreement agreement(subjects, counters);
  Reply reply;
  return run_alone({trace, subjects, agreement, counters, recording}, *subjects.subject, reply);
}

}  // namespace

const Violation* CaseResult::find(Property property) const {
  const auto found = std::ranges::find(violations, property, &Violation::property);
  return found == violations.end() ? nullptr : &*found;
}

CaseResult judge(const Trace& trace, const Subjects& subjects, Counters& counters) {
  return judge_one(trace, subjects, counters, false);
}

CaseResult judge_with_timeline(const Trace& trace, const Subjects& subjects, Counters& counters) {
  return judge_one(trace, subjects, counters, true);
}

std::vector<CaseResult> judge_all(std::span<const Trace> traces, const Subjects& subjects,
                                  Counters& counters) {
  Agreement agreement(subjects, counters);
  std::vector<CaseResult> results;
  results.reserve(traces.size());
  if (subjects.subject->batch_size() == 1) {
    Reply reply;
    for (const Trace& trace : traces) {
      results.push_back(
          run_alone({trace, subjects, agreement, counters, false}, *subjects.subject, reply));
    }
    return results;
  }
  std::deque<Execution> executions;
  for (const Trace& trace : traces)
    executions.emplace_back(trace, subjects, agreement, counters, false);
  run_together(executions, *subjects.subject);
  for (Execution& execution : executions) results.push_back(execution.finish());
  return results;
}

}  // namespace lsncheck

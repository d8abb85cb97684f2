#include "controllers/checks/agreement.hpp"

#include <fmt/core.h>

#include "controllers/subjects/builtin.hpp"
#include "controllers/subjects/spelling.hpp"
#include "support/quoting.hpp"

namespace lsncheck {

Agreement::Agreement(const Subjects& subjects, Counters& counters)
    : subjects_(subjects),
      counters_(counters),
      model_(model_subject()),
      model_codec_(model_codec()) {}

std::string_view Agreement::check(const Request& request, const Reply& reply, Observations& seen) {
  if (subjects_.comparison == Comparison::none) return {};
  const Reply& expected = ask_model(request);
  counters_.note_step(request, expected);
  compare(*subjects_.subject, request, reply, expected, seen);
  for (const auto& path : subjects_.code_paths) {
    path->step(request, path_reply_);
    compare(*path, request, path_reply_, expected, seen);
  }
  return expected.rule;
}

const Reply& Agreement::ask_model(const Request& request) {
  auto& [call, reply] = answers_[index_of(request.operation)];
  if (!call) {
    call.emplace();
  } else if (call->readings == request.readings && call->lsn == request.lsn &&
             call->state == request.state) {
    return reply;
  }
  call->state = request.state;
  call->readings = request.readings;
  call->lsn = request.lsn;
  model_->step(request, reply);
  return reply;
}

bool Agreement::conforms(const Reply& reply, const Reply& expected) const {
  if (reply.error.has_value() != expected.error.has_value()) return false;
  if (!reply.error && reply.range != expected.range) return false;
  if (reply.state == expected.state) return true;
  const Parsed ours = model_codec_->parse(expected.state);
  const Parsed theirs = model_codec_->parse(reply.state);
  return ours && theirs && ours->name == theirs->name && ours->same_lsns(*theirs) &&
         ours->er.has_value() == theirs->er.has_value();
}

void Agreement::compare(const Subject& subject, const Request& request, const Reply& reply,
                        const Reply& expected, Observations& seen) const {
  const bool exact = subjects_.comparison == Comparison::exact;
  const bool agrees = exact ? reply == expected : conforms(reply, expected);
  seen.test(Property::agreement, agrees, [&] {
    return fmt::format(
        "{} departs from rule {} (evidence: {})\nfrom:     {}\nexpected: {}\nanswered: {}",
        subject.name(), expected.rule, evidence_of(expected.rule), quote(request.state),
        reply_text(expected, exact), reply_text(reply, exact));
  });
}

}  // namespace lsncheck

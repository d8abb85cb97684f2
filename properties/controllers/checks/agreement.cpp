#include "controllers/checks/agreement.hpp"

#include <fmt/core.h>

#include "controllers/subjects/builtin.hpp"
#include "support/quoting.hpp"

namespace lsncheck {
namespace {

std::string reply_text(const Reply& reply, Comparison comparison) {
  std::string text = quote(reply.state);
  if (reply.error) text += ", refused with " + quote(reply.error->substr(0, 200));
  if (reply.range) {
    text += ", range " + span_text(*reply.range);
    if (reply.range->reprocessing) text += " reprocessing";
  }
  if (comparison != Comparison::exact) return text;
  for (const std::string& warning : reply.warnings) text += ", warning " + warning;
  return text + ", rule " + reply.rule;
}

}  // namespace

Agreement::Agreement(const Subjects& subjects, Counters& counters)
    : subjects_(subjects),
      counters_(counters),
      model_(model_subject()),
      model_codec_(model_codec()) {}

std::string_view Agreement::check(const Request& request, const Reply& reply, Observations& seen) {
  if (subjects_.comparison == Comparison::none) return {};
  model_->step(request, expected_);
  counters_.note_step(request, expected_);
  compare(*subjects_.subject, request, reply, seen);
  for (const auto& path : subjects_.code_paths) {
    path->step(request, path_reply_);
    compare(*path, request, path_reply_, seen);
  }
  return expected_.rule;
}

bool Agreement::conforms(const Reply& reply) const {
  if (reply.error.has_value() != expected_.error.has_value()) return false;
  if (!reply.error && reply.range != expected_.range) return false;
  if (reply.state == expected_.state) return true;
  const Parsed ours = model_codec_->parse(expected_.state);
  const Parsed theirs = model_codec_->parse(reply.state);
  return ours && theirs && ours->name == theirs->name && ours->same_lsns(*theirs) &&
         ours->er.has_value() == theirs->er.has_value();
}

void Agreement::compare(const Subject& subject, const Request& request, const Reply& reply,
                        Observations& seen) const {
  const Comparison comparison = subjects_.comparison;
  const bool agrees = comparison == Comparison::exact ? reply == expected_ : conforms(reply);
  seen.test(Property::agreement, agrees, [&] {
    return fmt::format(
        "{} departs from rule {} (evidence: {})\nfrom:     {}\nexpected: {}\nanswered: {}",
        subject.name(), expected_.rule, evidence_of(expected_.rule), quote(request.state),
        reply_text(expected_, comparison), reply_text(reply, comparison));
  });
}

}  // namespace lsncheck

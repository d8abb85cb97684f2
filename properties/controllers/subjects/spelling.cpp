#include "controllers/subjects/spelling.hpp"

#include <fmt/core.h>

#include "support/quoting.hpp"

namespace lsncheck {

std::vector<std::string> tokens_of(const Fields& fields) {
  if (fields.name == StateName::initial) return {};
  std::vector<std::string> tokens;
  tokens.reserve(12);
  tokens.emplace_back(name_of(fields.name));
  const auto add = [&](std::string tag, std::string value) {
    tokens.push_back(std::move(tag));
    tokens.push_back(std::move(value));
  };
  if (fields.cs) add("CS", lsn_text(*fields.cs));
  if (fields.ce) add("CE", lsn_text(*fields.ce));
  if (fields.ir_start) {
    add("IR", lsn_text(*fields.ir_start));
    tokens.push_back(fields.ir_end ? lsn_text(*fields.ir_end) : "");
  }
  add("TS", time_text(fields.ts));
  if (fields.er) add("ER", *fields.er);
  return tokens;
}

std::string join_tokens(const std::vector<std::string>& tokens) {
  std::string text;
  for (const std::string& token : tokens) text.append(token).push_back('/');
  return text;
}

std::string reading_text(const Parsed& parsed) {
  if (parsed) return quote(spell(*parsed));
  return fmt::format("{} at offset {}", parsed.error().kind, parsed.error().offset);
}

std::string reply_text(const Reply& reply, bool whole) {
  std::string text = quote(reply.state);
  if (reply.error) text += ", refused with " + quote(reply.error->substr(0, 200));
  if (reply.range) {
    text += ", range " + span_text(*reply.range);
    if (reply.range->reprocessing) text += " reprocessing";
  }
  if (!whole) return text;
  for (const std::string& warning : reply.warnings) text += ", warning " + warning;
  return text + ", rule " + reply.rule;
}

}  // namespace lsncheck

#include "controllers/subjects/spelling.hpp"

namespace lsncheck {

std::vector<std::string> tokens_of(const Fields& fields) {
  if (fields.name == StateName::initial) return {};
  std::vector<std::string> tokens{std::string(name_of(fields.name))};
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

}  // namespace lsncheck

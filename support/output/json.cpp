#include "support/output/json.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "support/errors.hpp"

namespace lsncheck {

std::string json_text(const Json& value) {
  return value.dump(2, ' ', true, Json::error_handler_t::replace) + "\n";
}

Json parse_json(std::string_view text, std::string_view source) {
  constexpr int nesting_max = 32;
  return Json::parse(text, [&](int depth, Json::parse_event_t, const Json&) {
    if (depth > nesting_max) {
      throw CannotJudge(fmt::format("{}: nested more than {} deep", source, nesting_max));
    }
    return true;
  });
}

Json text_or_null(std::string_view text) { return text.empty() ? Json() : Json(text); }

}  // namespace lsncheck

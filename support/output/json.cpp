#include "support/output/json.hpp"

#include <nlohmann/json.hpp>

namespace lsncheck {

std::string json_text(const Json& value) {
  return value.dump(2, ' ', true, Json::error_handler_t::replace) + "\n";
}

}  // namespace lsncheck

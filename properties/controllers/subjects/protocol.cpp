#include "controllers/subjects/protocol.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "support/quoting.hpp"

namespace lsncheck {
namespace {

using Json = nlohmann::json;

struct BadMessage : std::runtime_error {
  using std::runtime_error::runtime_error;
};

std::string json_string(std::string_view text) {
  return Json(text).dump(-1, ' ', true, Json::error_handler_t::replace);
}

std::string lsn_or_null(const std::optional<Lsn>& lsn) {
  return lsn ? '"' + lsn_text(*lsn) + '"' : "null";
}

std::string range_or_null(const std::optional<Range>& range) {
  if (!range) return "null";
  return fmt::format(R"({{"from":"{}","to":"{}","reprocessing":{}}})", lsn_text(range->from),
                     lsn_text(range->to), range->reprocessing);
}

Json parse_object(std::string_view line) {
  if (line.size() > line_bytes_max) {
    throw BadMessage(fmt::format("the line is longer than {} bytes", line_bytes_max));
  }
  // The parser would take a NUL for the end of its input, and overlook what follows.
  if (line.contains('\0')) throw BadMessage("the line holds a NUL byte; is it UTF-16?");
  const auto limit_nesting = [](int depth, Json::parse_event_t, const Json&) {
    if (depth > nesting_max) {
      throw BadMessage(fmt::format("the JSON is nested more than {} deep", nesting_max));
    }
    return true;
  };
  try {
    Json message = Json::parse(line, limit_nesting);
    if (!message.is_object()) throw BadMessage("the line is not a JSON object");
    return message;
  } catch (const Json::exception& error) {
    // Keep the cause, and leave out the library's code and its echo of the input.
    std::string_view cause = error.what();
    cause = cause.substr(0, cause.find("; last read")).substr(cause.find("] ") + 2, 200);
    throw BadMessage(fmt::format("the line is not JSON ({})", cause));
  }
}

/// A key that is absent and one that is null mean the same.
const Json* member(const Json& object, const char* key, Json::value_t type, const char* wanted) {
  const auto found = object.find(key);
  if (found == object.end() || found->is_null()) return nullptr;
  if (found->type() != type) throw BadMessage(fmt::format("\"{}\" must be {}", key, wanted));
  return &*found;
}

const std::string* text_member(const Json& object, const char* key) {
  const Json* value = member(object, key, Json::value_t::string, "a string");
  return value != nullptr ? value->get_ptr<const std::string*>() : nullptr;
}

bool flag_member(const Json& object, const char* key) {
  const Json* value = member(object, key, Json::value_t::boolean, "true or false");
  return value != nullptr && value->get<bool>();
}

std::vector<std::string> texts_member(const Json& object, const char* key) {
  std::vector<std::string> texts;
  if (const Json* list = member(object, key, Json::value_t::array, "a list of strings")) {
    for (const Json& text : *list) {
      if (!text.is_string()) throw BadMessage(fmt::format("\"{}\" must be a list of strings", key));
      texts.push_back(text.get<std::string>());
    }
  }
  return texts;
}

template <typename Parse>
auto parsed_member(const Json& object, const char* key, const char* wanted, Parse parse) {
  const std::string* text = text_member(object, key);
  const auto value = text != nullptr ? parse(*text) : std::nullopt;
  if (text != nullptr && !value) {
    throw BadMessage(fmt::format("\"{}\" is {}, not {}", key, quote(text->substr(0, 60)), wanted));
  }
  return value;
}

std::optional<Lsn> lsn_member(const Json& object, const char* key) {
  return parsed_member(object, key, "an LSN of 1 to 20 hex digits", parse_lsn);
}

template <typename Maybe>
auto required(const Maybe& value, const char* key) {
  if (!value) throw BadMessage(fmt::format("\"{}\" is missing", key));
  return *value;
}

std::optional<Range> range_member(const Json& object) {
  const Json* range = member(object, "range", Json::value_t::object, "an object or null");
  if (range == nullptr) return std::nullopt;
  return Range{
      {required(lsn_member(*range, "from"), "from"), required(lsn_member(*range, "to"), "to")},
      flag_member(*range, "reprocessing")};
}

template <typename Message, typename Read>
Decoded<Message> decode(std::string_view line, Read read) {
  try {
    return read(parse_object(line));
  } catch (const BadMessage& error) {
    return std::unexpected(std::string(error.what()));
  }
}

}  // namespace

std::string encode_hello() {
  return fmt::format(R"({{"op":"Hello","protocol":{}}})", protocol_version);
}

std::string encode_greeting(const Capabilities& capabilities) {
  Json operations = Json::array();
  for (const Operation operation : all_of<Operation>()) {
    if (capabilities.offers(operation)) operations.push_back(name_of(operation));
  }
  return fmt::format(R"({{"protocol":{},"operations":{},"flags_reprocessing":{}}})",
                     protocol_version, operations.dump(), capabilities.flags_reprocessing);
}

std::string encode_request(const Request& request) {
  const auto& [log, max, min, now] = request.readings;
  std::string line =
      fmt::format(R"({{"op":"{}","state":{},"log_lsn":"{}","max_lsn":{},"min_lsn":"{}","now":"{}")",
                  name_of(request.operation), json_string(request.state), lsn_text(log),
                  lsn_or_null(max), lsn_text(min), time_text(now));
  if (request.lsn) line += R"(,"lsn":)" + lsn_or_null(request.lsn);
  if (request.operation == Operation::mark_processed_range) {
    line += R"(,"range":)" + range_or_null(request.range);
  }
  return line + "}";
}

std::string encode_reply(const Reply& reply, Operation operation) {
  std::string line = R"({"state":)" + json_string(reply.state);
  if (reply.error) {
    line += R"(,"error":)" + json_string(*reply.error);
  } else if (operation == Operation::get_processing_range) {
    line += R"(,"range":)" + range_or_null(reply.range);
  }
  if (!reply.warnings.empty()) line += R"(,"warnings":)" + Json(reply.warnings).dump();
  if (!reply.rule.empty()) line += R"(,"rule":)" + json_string(reply.rule);
  return line + "}";
}

std::string encode_bad_request(std::string_view message) {
  return fmt::format(R"({{"error":"bad-request","message":{}}})", json_string(message));
}

Decoded<std::variant<Hello, ReceivedRequest>> decode_request(std::string_view line) {
  using Message = std::variant<Hello, ReceivedRequest>;
  return decode<Message>(line, [](const Json& message) -> Message {
    if (required(text_member(message, "op"), "op") == "Hello") return Hello{};
    ReceivedRequest request;
    auto& [operation, state, readings, lsn] = request.call;
    operation = *parsed_member(message, "op", "an operation", named<Operation>);
    state = required(text_member(message, "state"), "state");
    readings.log = required(lsn_member(message, "log_lsn"), "log_lsn");
    readings.max = lsn_member(message, "max_lsn");
    readings.min = required(lsn_member(message, "min_lsn"), "min_lsn");
    readings.now = required(parsed_member(message, "now", "a time", parse_time), "now");
    if (operation == Operation::mark_cdc_start) lsn = lsn_member(message, "lsn");
    if (operation == Operation::mark_processed_range) request.range = range_member(message);
    return request;
  });
}

Decoded<Capabilities> decode_greeting(std::string_view line) {
  return decode<Capabilities>(line, [](const Json& message) {
    const Json* version = member(message, "protocol", Json::value_t::number_unsigned, "a number");
    if (required(version, "protocol") != protocol_version) {
      throw BadMessage(fmt::format("\"protocol\" must be {}", protocol_version));
    }
    Set<Operation> offered;
    for (const std::string& name : texts_member(message, "operations")) {
      // Passing over a misspelt name would leave that operation untested, with a green result.
      const std::optional<Operation> operation = named<Operation>(name);
      if (!operation) {
        throw BadMessage(fmt::format("{} is none of the operations {}", quote(name.substr(0, 60)),
                                     Set<Operation>::all().joined()));
      }
      offered.insert(*operation);
    }
    using enum Operation;
    if (!offered.contains({get_processing_range, mark_processed_range})) {
      throw BadMessage("\"operations\" must hold GetProcessingRange and MarkProcessedRange");
    }
    if (offered.contains(mark_initial_load_start) != offered.contains(mark_initial_load_end)) {
      throw BadMessage("MarkInitialLoadStart and MarkInitialLoadEnd must be offered together");
    }
    return Capabilities{offered.contains(mark_initial_load_start), offered.contains(mark_cdc_start),
                        offered.contains(reset_cdc_state),
                        flag_member(message, "flags_reprocessing")};
  });
}

Decoded<Reply> decode_reply(std::string_view line, Operation operation) {
  return decode<Reply>(line, [&](const Json& message) {
    Reply reply{required(text_member(message, "state"), "state")};
    if (reply.state.size() > state_bytes_max) {
      throw BadMessage(fmt::format("\"state\" is longer than {} bytes", state_bytes_max));
    }
    if (const std::string* error = text_member(message, "error")) reply.error = *error;
    if (operation == Operation::get_processing_range) reply.range = range_member(message);
    reply.warnings = texts_member(message, "warnings");
    if (const std::string* rule = text_member(message, "rule")) reply.rule = *rule;
    return reply;
  });
}

bool is_sendable(const std::string& text) { return Json::parse(json_string(text)) == text; }

}  // namespace lsncheck

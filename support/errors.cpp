#include "support/errors.hpp"

#include <new>

#include "support/text.hpp"

namespace lsncheck {

CannotJudge::CannotJudge(std::string_view message, std::string_view details)
    : std::runtime_error(printable(message) + (details.empty() ? "" : "\n") +
                         printable_lines(details)) {}

void fail_assertion(std::string_view assumption) {
  throw FailedAssertion(std::string(assertion_mark).append(assumption));
}

std::string error_text(const std::exception& error) {
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr) {
    return "out of memory; allow the process more, or give it a smaller input, a lower bound or "
           "fewer jobs";
  }
  if (dynamic_cast<const CannotJudge*>(&error) != nullptr) return error.what();
  return printable(error.what());
}

}  // namespace lsncheck

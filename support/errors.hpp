// The two ways in which a run ends with no verdict, and so with exit status 2.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace lsncheck {

/// Bad usage, unreadable input or a broken controller. Its `what()` is safe to print.
struct CannotJudge : std::runtime_error {
  /// `message` is shown as one line, whatever names it holds. `details` follow it, and keep their
  /// line breaks.
  explicit CannotJudge(std::string_view message, std::string_view details = {});
};

/// A mistake in lsncheck itself.
struct FailedAssertion : std::logic_error {
  using std::logic_error::logic_error;
};

/// What the text of a FailedAssertion begins with.
inline constexpr std::string_view assertion_mark = "internal error: lsncheck assumed that ";

[[noreturn]] void fail_assertion(std::string_view assumption);

/// Throws FailedAssertion unless the assumption holds, in every kind of build.
inline void assert_that(bool holds, std::string_view assumption) {
  if (!holds) [[unlikely]] {
    fail_assertion(assumption);
  }
}

/// Any exception in words for the user, safe to print.
std::string error_text(const std::exception& error);

}  // namespace lsncheck

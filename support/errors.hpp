#pragma once

#include <stdexcept>

namespace lsncheck {

/// Bad usage, unreadable input or a broken controller: no verdict either way, and exit status 2.
struct CannotJudge : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace lsncheck

// The arguments and the output of `./run prove`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "controllers/proof/obligations.hpp"

namespace lsncheck::proof {

enum class Status : std::uint8_t { ok = 0, refuted = 1, cannot_judge = 2 };

struct Report {
  Status status;
  std::string text;
};

Report report_of(const Proof& proof, const Limits& limits);

/// Throws CannotJudge for bad arguments, and where Z3 leaves a question open.
Report run_command(const std::vector<std::string_view>& arguments);

}  // namespace lsncheck::proof

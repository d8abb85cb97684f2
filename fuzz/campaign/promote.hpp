// Makes a finding a regression, which is replayed from then on and never pruned.
#pragma once

#include <filesystem>
#include <string>

namespace lsncheck {

/// Writes regressions/NAME.trace, headed by the line that says what it guards, and gives its path.
/// A fuzzer's bytes are decoded first, since their meaning shifts with the decoder. A reader's
/// input stays as it is, in regressions/TARGET/NAME, with the line beside it in NAME.guards.
///
/// Throws CannotJudge if the name is taken, or the file stands for no single case.
std::filesystem::path promote(const std::string& finding, const std::string& name,
                              const std::string& guards, const std::filesystem::path& corpus);

}  // namespace lsncheck

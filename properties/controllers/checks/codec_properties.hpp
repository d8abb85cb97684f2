// The four codec properties, for one string.
#pragma once

#include <memory>
#include <string_view>

#include "controllers/checks/counters.hpp"
#include "controllers/checks/subjects.hpp"

namespace lsncheck {

/// Compares each codec with the model's, and tests the properties that need no model.
void check_text(const Text& text, const Subjects& subjects, Counters& counters, Observations& seen);

/// A copy with no terminator and no spare room, so that AddressSanitizer sees any over-read.
class ExactCopy {
 public:
  explicit ExactCopy(std::string_view bytes) : bytes_(bytes.begin(), bytes.end()) {}
  std::string_view view() const { return {bytes_.data(), bytes_.size()}; }

 private:
  std::vector<char> bytes_;
};

}  // namespace lsncheck

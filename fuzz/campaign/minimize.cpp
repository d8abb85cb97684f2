#include "fuzz/campaign/minimize.hpp"

#include <bit>

#include "support/interrupt.hpp"

namespace lsncheck {

std::string minimize(std::string bytes, const std::function<bool(const std::string&)>& still_fails,
                     unsigned tries) {
  for (std::size_t earlier = 0; earlier != bytes.size();) {
    earlier = bytes.size();
    for (std::size_t piece = std::bit_ceil(bytes.size()); piece > 0; piece /= 2) {
      // From the end, where dropping a piece moves nothing else.
      for (std::size_t index = (bytes.size() + piece - 1) / piece; index-- > 0;) {
        if (tries-- == 0 || interrupts() > 0) return bytes;
        std::string shorter = std::string(bytes).erase(index * piece, piece);
        if (still_fails(shorter)) bytes = std::move(shorter);
      }
    }
  }
  return bytes;
}

}  // namespace lsncheck

#pragma once

#include <cstdint>

namespace lsncheck {

/// One machine's share of a run: the `index`th of `count`, counted from 1.
struct Shard {
  std::uint64_t index = 1;
  std::uint64_t count = 1;
};

}  // namespace lsncheck

#pragma once

#include <cstdint>

namespace lsncheck {

inline constexpr std::uint64_t shards_max = 100'000;

/// One machine's share of a run: the `index`th of `count`, counted from 1.
struct Shard {
  std::uint64_t index = 1;
  std::uint64_t count = 1;

  bool is_valid() const { return index >= 1 && index <= count && count <= shards_max; }
  /// Shards take numbers in turn. This is the `place`th of this shard's, counted from 0.
  std::uint64_t number_at(std::uint64_t place) const { return place * count + index - 1; }
};

}  // namespace lsncheck

// A 128-bit hash of a key. Among a billion keys, the odds that any two share one are 1 in
// 10^21.
#pragma once

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cstdint>

#include "controllers/world/key.hpp"

namespace lsncheck {

struct Fingerprint {
  explicit Fingerprint(const Key& key) {
    const XXH128_hash_t hash = XXH3_128bits(key.bytes().data(), key.bytes().size());
    low = hash.low64;
    high = hash.high64;
  }
  bool operator==(const Fingerprint&) const = default;

  struct Hash {
    using is_avalanching = void;  // Tells Boost that the bits need no more mixing.
    std::size_t operator()(const Fingerprint& print) const { return print.low; }
  };

  std::uint64_t low;
  std::uint64_t high;
};

/// The memory that a flat hash table holds, or will hold while it makes its next move to a larger
/// one.
template <typename Table>
std::uint64_t bytes_of(const Table& table) {
  const std::uint64_t held = table.bucket_count() * (sizeof(typename Table::value_type) + 1);
  return table.size() + 4096 > table.max_load() ? 3 * held : held;
}

}  // namespace lsncheck

// Options that several commands take.
#pragma once

#include <cstdint>
#include <optional>

#include "command.hpp"
#include "core/shard.hpp"

namespace lsncheck::cli {

/// --seed and, for a command that can be spread over machines, --shard.
class Seeding {
 public:
  void add_seed(Command& command);
  void add_shard(Command& command);

  /// As given, or drawn afresh. Shards must be given one, or they would not be parts of one run.
  std::uint64_t seed() const;
  const std::optional<Shard>& shard() const { return shard_; }

 private:
  std::optional<std::uint64_t> given_;
  std::uint64_t drawn_ = 0;
  std::optional<Shard> shard_;
};

}  // namespace lsncheck::cli

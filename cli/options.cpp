#include "options.hpp"

#include <random>
#include <sstream>

namespace lsncheck::cli {

void Seeding::add_seed(Command& command) {
  drawn_ = std::random_device()();
  command.number("--seed", given_, 0, UINT64_MAX,
                 "What random choices start from (default: a new one)");
}

void Seeding::add_shard(Command& command) {
  command.option("--shard", "I/N", "Do the Ith of N shares; `merge` joins their --json outputs",
                 [this](const std::string& given) {
                   Shard& shard = shard_.emplace();
                   char slash = 0;
                   std::istringstream text(given);
                   if (!(text >> shard.index >> slash >> shard.count) || !text.eof() ||
                       slash != '/' || !shard.is_valid()) {
                     throw CannotJudge("expected I/N, with 1 <= I <= N <= 100000");
                   }
                 });
}

std::uint64_t Seeding::seed() const {
  if (shard_ && !given_) throw CannotJudge("--shard needs --seed, the same for every shard");
  return given_.value_or(drawn_);
}

}  // namespace lsncheck::cli

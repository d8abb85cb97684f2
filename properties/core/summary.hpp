// What every command that judges has to report, and the one rule that turns it into a verdict.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/registry.hpp"
#include "core/shard.hpp"

namespace lsncheck {

/// Each one's value is the exit status that goes with it.
enum class Verdict : std::uint8_t { pass, fail, inconclusive };

template <>
struct Registry<Verdict> {
  static constexpr auto entries = std::to_array<RegistryEntry>({
      {"pass", "PASS"},
      {"fail", "FAIL"},
      {"inconclusive", "INCONCLUSIVE"},
  });
};

/// How often a run did something, and its floor: the least that a pass needs.
struct Count {
  std::string group;  ///< Such as "cases", "property" or "condition".
  std::string name;
  std::uint64_t count = 0;
  std::uint64_t floor = 0;

  bool is_short() const { return count < floor; }
  /// "condition reset (0 of 1)".
  std::string text() const;
  bool operator==(const Count&) const = default;
};

/// The most that any one case held. A mistake that takes more than this to show was not looked for.
struct Horizon {
  std::uint64_t events = 0;
  std::uint64_t runs = 0;
  std::uint64_t crash_streak = 0;  ///< Runs in a row that did not finish.
  std::uint64_t idle_streak = 0;   ///< Runs in a row with no new change.

  void extend(const Horizon& other);
};

/// Told what is going on, often and from any thread.
using ShowProgress = std::function<void(std::string_view)>;

/// Each command adds findings of its own kind.
struct Summary {
  std::string subject;
  std::optional<std::uint64_t> seed;
  std::optional<Shard> shard;
  std::string plan;  ///< What else the shards of one run must have in common.
  std::vector<Count> counts;
  /// Why the run is unfinished or proves too little. Any of them rules out a pass.
  std::vector<std::string> doubts;
  /// Why not even a finding gives a verdict, as where the subject broke or a file is unreadable.
  std::optional<std::string> error;
  std::optional<Horizon> horizon;

  /// The counts below their floors. A shard has none: the floors are for the merged run.
  std::vector<Count> shortfalls() const;

  /// An error outranks a finding, which outranks a doubt or a shortfall.
  Verdict verdict_given(bool has_finding) const;
};

}  // namespace lsncheck

// The linked codec and machine, each judged apart from the other, so that neither can pass on
// the other's counts.
#pragma once

#include <vector>

#include "controllers/engines/outcome.hpp"
#include "controllers/storage/corpus.hpp"

namespace lsncheck {

enum class Part : std::uint8_t { codec, machine };

template <>
struct Registry<Part> {
  static constexpr auto entries = std::to_array<RegistryEntry>({
      {"codec", "reads and writes state strings"},
      {"machine", "applies operations"},
  });
};

std::vector<Part> supplied_parts();

/// lsncheck's own corpus, and the one given to lsncheck_add_tests.
std::vector<StoredCases> whole_corpus();

Outcome gate_part(Part part);

/// Files that hold nothing for this part are marked as skipped.
Outcome replay_part(Part part, std::vector<StoredCases> corpus);

}  // namespace lsncheck

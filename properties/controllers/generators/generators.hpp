// The gate's RapidCheck generators.
//
// They are run directly, and not through rc::check: that takes settings from RC_PARAMS, with which
// it can pass on no cases at all, and shrinks with no budget towards any failure.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "controllers/generators/draw.hpp"
#include "controllers/trace/ingredients.hpp"

namespace lsncheck {

enum class Suite : std::uint8_t { traces, call_sequences, strings };

struct GeneratorSettings {
  Capabilities capabilities;
  Set<Hazard> hazards;
  Set<Ingredient> unwanted;
  Strings strings = Strings::any;
  std::vector<std::string> samples;
  std::optional<std::size_t> length;  ///< Of every trace, in place of a length drawn for each.
};

/// RapidCheck's generators are not thread-safe, so each thread needs its own.
class Generators {
 public:
  explicit Generators(const GeneratorSettings& settings);
  ~Generators();

  /// A case depends on these three alone, so any thread or machine can make any case.
  Trace generate(std::uint64_t seed, Suite suite, std::uint64_t number) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace lsncheck

// Seeded values for the tests that compare the formulas with the real code.
#pragma once

#include <rapidcheck.h>

#include <algorithm>
#include <array>

#include "core/lsn.hpp"

namespace lsncheck::proof {

/// The value of one numbered case. RapidCheck's own loop is not used, so RC_PARAMS has no effect.
template <typename Value>
Value drawn(const rc::Gen<Value>& generator, std::uint64_t case_number) {
  return generator(rc::Random(case_number), rc::kNominalSize).value();
}

// The rest is for use within `rc::gen::exec`.

inline unsigned draw_below(std::size_t bound) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0U, static_cast<unsigned>(bound)));
}

inline bool draw_one_in(unsigned cases) { return draw_below(cases) == 0; }

template <typename Values>
auto draw_from(const Values& values) {
  return values[draw_below(values.size())];
}

/// Zero, all ones, or an LSN at which an increment carries or a sign would change.
inline Lsn draw_boundary() {
  return low_ones(draw_from(std::array{0U, 0U, 8U, 16U, 32U, 48U, 63U, 64U, 72U, 79U, 80U, 80U}));
}

/// At most two away, so that values are often equal or neighbours.
inline Lsn draw_near(Lsn lsn) { return std::clamp<Lsn>(lsn + draw_below(5), 2, lsn_max + 2) - 2; }

}  // namespace lsncheck::proof

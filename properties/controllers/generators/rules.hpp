// How values are chosen. The files rules_*.hpp say so once, in terms of a set of combinators `G`.
// With RapidCheck's (gen.cpp) a rule is an rc::Gen, and with `FromBytes` it decodes a fuzzer's
// bytes.
//
// A set of combinators has:
//
//     G::Of<T>                        a generator of T
//     G::just(value)
//     G::below(bound)                 a Number from 0 to bound - 1
//     G::element({a, b, c})           also for a vector; a value that is repeated is more likely
//     G::weighted(Weight{3, x}, ...)  one of these generators, by their weights
//     G::apply(function, x, ...)      the function of one value from each
//     G::mapcat(x, function)          a value from the generator that the function gives
//     G::vector(size, x)
//
// Everything is valid as built, and nothing is filtered. The first of several alternatives is the
// plainest, since that is what a decoder takes when its bytes run out.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

namespace lsncheck::rules {

using Number = std::uint64_t;

template <typename G, typename T>
using Of = typename G::template Of<T>;

template <typename Generator>
struct Weight {
  std::size_t weight;
  Generator generator;
};

template <typename Generator>
Weight(std::size_t, Generator) -> Weight<Generator>;

/// For `G::apply`: builds a struct from its members.
template <typename T>
inline constexpr auto make = [](auto... members) { return T{std::move(members)...}; };

/// `rare` with these odds, and otherwise `usual`.
template <typename G, typename Generator>
Generator sometimes(std::size_t times, std::size_t out_of, Generator usual, Generator rare) {
  if (times == 0) return usual;
  return G::weighted(Weight{out_of - times, std::move(usual)}, Weight{times, std::move(rare)});
}

/// A set of rules whose generators depend on nothing, built once for each thread. RapidCheck counts
/// references to a generator atomically, so sharing one between threads is slow.
template <typename Rules>
const Rules& shared() {
  static thread_local const Rules rules;
  return rules;
}

}  // namespace lsncheck::rules

// The AVX2 path. Its functions exist only if `simd_built`, and run only if `simd_supported()`.
#pragma once

#include "cdcstate/cdcstate.hpp"

namespace cdcstate::detail {

#ifdef __x86_64__
inline constexpr bool simd_built = true;
inline bool simd_supported() noexcept { return __builtin_cpu_supports("avx2"); }
#else
inline constexpr bool simd_built = false;
inline bool simd_supported() noexcept { return false; }
#endif

// Hands whatever is not canonical to `parse_portable`.
std::expected<State, ParseError> parse_simd(std::string_view text) noexcept;

// As `write_head_portable`, but may leave stray bytes anywhere in the first `simd_reach` bytes.
char* write_head_simd(const State& state, char* out) noexcept;
inline constexpr std::size_t simd_reach = 160;

}  // namespace cdcstate::detail

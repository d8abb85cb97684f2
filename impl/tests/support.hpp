// What the library's test files share.
#pragma once

#include <gtest/gtest.h>

#include <bit>
#include <ostream>
#include <string>

#include "cdcstate/cdcstate.hpp"

namespace cdcstate {

// GoogleTest looks this name up to show a value.
inline void PrintTo(Lsn lsn, std::ostream* out) { *out << format_lsn(lsn).view(); }

inline void PrintTo(const ParseError& error, std::ostream* out) {
  *out << name(error.kind) << " at " << error.offset;
}

// Runs a test once for each path. Where the CPU has no SIMD, that checks the fallback.
using PathTest = testing::TestWithParam<Path>;

inline auto both_paths() { return testing::Values(Path::portable, Path::simd); }

inline std::string path_name(const testing::TestParamInfo<Path>& info) {
  return std::string(name(info.param));
}

// A string for each shape that the machine writes, then the rarer shapes that the codec keeps.
inline constexpr auto canonical_texts = std::to_array<std::string_view>({
    "",
    "ILSTART/IR/0x0123456789ABCDEF0123//TS/2024-02-29T23:59:59.1234567/",
    "ILEND/IR/0x00000000000000000001/0xFFFFFFFFFFFFFFFFFFFF/TS/0001-01-01T00:00:00.0000000/",
    ("ILEND/CS/0x00000000000000000003/IR/0x00000000000000000001/0x00000000000000000002/"
     "TS/1900-02-28T20:00:00.0000000/"),
    ("ILUPDATE/CS/0x0123456789ABCDEF0123/CE/0xFEDCBA9876543210FEDC/IR/0x00010000000000000002/"
     "0x00030000000000000004/TS/9999-12-31T23:59:59.9999999/"),
    "TFEND/CS/0x0000025B000001BC0003/TS/2000-02-29T12:05:58.1001145/",
    "TFSTART/CS/0x00000000000000000009/CE/0x0000000000000000000A/TS/2011-10-30T09:08:07.0000001/",
    "TFREDO/CS/0x0000000000000000000B/CE/0x0000000000000000000A/TS/1970-01-01T00:00:00.0000000/",
    "ERROR/CS/0x00000000000000000001/TS/2024-01-01T00:00:00.0000000/ER/it broke/",
    "ERROR/TS/2024-01-01T00:00:00.0000000/",
    "ERROR/TS/2024-01-01T00:00:00.0000000/ER//",
    "ERROR/CE/0x00000000000000000001/IR/0x00000000000000000002//TS/2024-01-01T00:00:00.0000000/",
    "TFEND/CS/0x00000000000000000001/TS/2024-01-01T00:00:00.0000000/ER//TS/ //",
});

}  // namespace cdcstate

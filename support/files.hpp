// Reading and writing whole files. Failures throw CannotJudge, naming the file and the cause.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace lsncheck {

/// Reads a file's bytes, or standard input's for "-", and refuses more than `bytes_max`.
std::string read_file(const std::string& path, std::size_t bytes_max);

/// Writes a file and the folders above it. A reader sees the old content or the new, never a part.
void write_file(const std::string& path, std::string_view bytes);

}  // namespace lsncheck

#include "support/files.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>

#include "support/errors.hpp"

namespace lsncheck {
namespace {

namespace fs = std::filesystem;

struct Close {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Close>;

[[noreturn]] void refuse(const std::string& path, std::string_view verb, int error) {
  throw CannotJudge(fmt::format("{}: cannot {}: {}", path, verb, std::strerror(error)));
}

bool write_all(const std::string& path, std::string_view bytes) {
  const File file(std::fopen(path.c_str(), "wb"));
  return file && (bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file.get()) == 1) &&
         std::fflush(file.get()) == 0;
}

/// A rename would replace /dev/stdout, a pipe or a link, rather than write through it.
bool is_written_through(const std::string& path) {
  std::error_code error;
  const fs::file_status status = fs::symlink_status(path, error);
  return fs::exists(status) && !fs::is_regular_file(status);
}

/// Makes the folders above the path, and names a file beside it. If they cannot be made, writing
/// that file says why.
std::string draft_of(const std::string& path) {
  std::error_code error;
  fs::create_directories(fs::path(path).parent_path(), error);
  return fmt::format("{}.{}.tmp", path, getpid());
}

}  // namespace

std::string read_file(const std::string& path, std::size_t bytes_max) {
  const File opened(path == "-" ? nullptr : std::fopen(path.c_str(), "rb"));
  std::FILE* const file = path == "-" ? stdin : opened.get();
  if (file == nullptr) refuse(path, "read", errno);
  std::string bytes;
  std::array<char, 65536> block{};
  while (std::feof(file) == 0) {
    bytes.append(block.data(), std::fread(block.data(), 1, block.size(), file));
    if (std::ferror(file) != 0) refuse(path, "read", errno);
    if (bytes.size() > bytes_max) {
      throw CannotJudge(fmt::format("{}: larger than the limit of {} bytes", path, bytes_max));
    }
  }
  return bytes;
}

void write_file(const std::string& path, std::string_view bytes) {
  if (path.empty()) refuse(path, "write", ENOENT);
  if (is_written_through(path)) {
    if (!write_all(path, bytes)) refuse(path, "write", errno);
    return;
  }
  const std::string draft = draft_of(path);
  if (!write_all(draft, bytes) || std::rename(draft.c_str(), path.c_str()) != 0) {
    const int cause = errno;
    std::remove(draft.c_str());
    refuse(path, "write", cause);
  }
}

}  // namespace lsncheck

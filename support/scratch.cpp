#include "support/scratch.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "support/errors.hpp"

namespace lsncheck {

Scratch::Scratch() {
  std::string name = absolute(std::filesystem::temp_directory_path()) / "lsncheck-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw CannotJudge(fmt::format("{}: cannot make a folder: {}", name, std::strerror(errno)));
  }
  path_ = name;
}

Scratch::~Scratch() {
  std::error_code ignored;
  remove_all(path_, ignored);
}

}  // namespace lsncheck

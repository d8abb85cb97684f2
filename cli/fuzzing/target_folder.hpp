// Where the built fuzz targets are.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "../command.hpp"

namespace lsncheck::cli {

class TargetFolder {
 public:
  /// Adds --targets.
  void add_option(Command& command);

  /// The folder that --targets or LSNCHECK_FUZZ_TARGETS names, if either does.
  std::optional<std::string> named() const;
  /// That, or else the one that the fuzz preset builds beside this program's.
  std::filesystem::path path() const;

 private:
  std::optional<std::string> given_;
};

}  // namespace lsncheck::cli

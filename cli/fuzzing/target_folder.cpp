#include "target_folder.hpp"

#include "fuzz/switches.hpp"

namespace lsncheck::cli {

void TargetFolder::add_option(Command& command) {
  command.text("--targets", "DIR", given_,
               "The folder of the programs fuzz_NAME (default: LSNCHECK_FUZZ_TARGETS, or those "
               "built beside lsncheck)");
}

std::optional<std::string> TargetFolder::named() const {
  const std::string variable(environment_value("LSNCHECK_FUZZ_TARGETS"));
  return given_ || variable.empty() ? given_ : variable;
}

std::filesystem::path TargetFolder::path() const {
  if (const auto folder = named()) return *folder;
  return std::filesystem::canonical("/proc/self/exe").parent_path().parent_path() / "fuzz" / "fuzz";
}

}  // namespace lsncheck::cli

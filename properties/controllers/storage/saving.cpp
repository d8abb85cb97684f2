#include "controllers/storage/saving.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "controllers/trace/text_form.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace lsncheck {

std::string save_trace(const Trace& trace, const Violation& violation, std::string_view subject,
                       const std::string& folder) {
  namespace fs = std::filesystem;
  const std::string_view property = name_of(violation.property);
  const std::string text =
      write_trace(trace, fmt::format("Found against {}.\n{}: {}", printable(subject), property,
                                     printable_lines(violation.detail)));
  for (int number = 1;; ++number) {
    const std::string suffix = number == 1 ? "" : fmt::format("-{}", number);
    std::string path = fs::path(folder) / fmt::format("{}{}.trace", property, suffix);
    std::error_code unknown;
    if (!fs::exists(path, unknown)) {
      write_file(path, text);
      return path;
    }
    if (fs::file_size(path, unknown) == text.size() && read_file(path, text.size()) == text) {
      return path;
    }
  }
}

}  // namespace lsncheck

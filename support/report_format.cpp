#include "support/report_format.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>

namespace lsncheck {

std::optional<ReportFormat> report_format_of(const std::string& path) {
  std::error_code unknown;
  if (!std::filesystem::is_regular_file(path, unknown)) return std::nullopt;
  std::string bytes(1024, '\0');
  std::ifstream(path).read(bytes.data(), std::ssize(bytes));
  std::string_view head = bytes;

  // Every release has written page.mustache with this style in its head.
  if (head.starts_with("<!DOCTYPE html>") && head.contains("--ink: #1c2430")) {
    return ReportFormat::page;
  }
  if (head.starts_with("<?xml")) head.remove_prefix(std::min(head.find('<', 1), head.size()));
  return head.starts_with("<testsuite") ? std::optional(ReportFormat::junit) : std::nullopt;
}

}  // namespace lsncheck

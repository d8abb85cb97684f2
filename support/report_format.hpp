// Tells a report that was written earlier from any other file.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace lsncheck {

enum class ReportFormat : std::uint8_t { junit, page };

/// Goes by how a regular file begins: as JUnit XML, or as one of lsncheck's pages.
std::optional<ReportFormat> report_format_of(const std::string& path);

}  // namespace lsncheck

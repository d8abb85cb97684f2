#include "report_files.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "report/summary.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/output/page.hpp"

namespace lsncheck::cli {
namespace {

std::string inconclusive_report(ReportFormat format, const std::string& cause) {
  const std::string headline = "INCONCLUSIVE: the run did not finish";
  if (format == ReportFormat::junit) {
    return junit_text("lsncheck",
                      std::array{conclusive_case(Verdict::inconclusive, headline, cause)});
  }
  return render_page(R"(<h1 class="inconclusive">{{headline}}</h1><pre id="error">{{cause}}</pre>)",
                     {{"title", "lsncheck"}, {"headline", headline}, {"cause", cause}});
}

/// A device, a pipe, or a name such as /dev/stdout for a file that the caller has opened.
bool is_stream(const std::string& path) {
  namespace fs = std::filesystem;
  std::error_code unknown;
  const bool is_open_file = path.starts_with("/dev/") || path.starts_with("/proc/");
  return fs::is_other(path, unknown) || (is_open_file && fs::is_symlink(path, unknown));
}

}  // namespace

std::string ReportFiles::option_for(ReportFormat format) {
  return format == ReportFormat::junit ? "--junit" : "--report";
}

void ReportFiles::supersede(std::span<char* const> words) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    for (const ReportFormat format : {ReportFormat::junit, ReportFormat::page}) {
      const std::string option = option_for(format);
      const std::string_view word = words[i];
      std::string path;
      if (word == option && i + 1 < words.size()) path = words[i + 1];
      if (word.starts_with(option + "=")) path = word.substr(option.size() + 1);
      if (report_format_of(path) == format) claim(path, format);
    }
  }
}

void ReportFiles::claim(const std::string& path, ReportFormat format) {
  if (is_stream(path)) return;
  std::error_code no_size;
  if (std::filesystem::file_size(path, no_size) > 0 && !no_size &&
      report_format_of(path) != format) {
    throw CannotJudge(
        fmt::format("it is not {}, so no report is written over it; name a new file",
                    format == ReportFormat::junit ? "JUnit XML" : "a page of lsncheck's"));
  }
  write_file(path, inconclusive_report(format, "It is still running, or it was killed."));
  unfinished_[path] = format;
}

void ReportFiles::fail(const std::string& cause) {
  for (const auto& [path, format] : unfinished_) {
    try {
      write_file(path, inconclusive_report(format, cause));
    } catch (const std::exception&) {
      continue;  // What stands there already says that the run did not finish.
    }
  }
}

void ReportFiles::finish(const std::string& path, const std::string& text) {
  write_file(path, text);
  unfinished_.erase(path);
}

}  // namespace lsncheck::cli

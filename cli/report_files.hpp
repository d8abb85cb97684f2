// The files that --junit and --report name. From the moment that a run is asked for until it has
// passed, none of them says pass; and none replaces anything but an empty file or an earlier
// report.
#pragma once

#include <map>
#include <span>
#include <string>

#include "support/report_format.hpp"

namespace lsncheck::cli {

class ReportFiles {
 public:
  /// The option that names a report of this format.
  static std::string option_for(ReportFormat format);

  /// Marks as unfinished each earlier report that these words name. It goes by the words alone, so
  /// that it can come before any error in parsing them.
  void supersede(std::span<char* const> words);

  /// Writes a report that says that the run has not finished. Throws CannotJudge if the file cannot
  /// be written, or holds something else. A device or a pipe is left until the end.
  void claim(const std::string& path, ReportFormat format);

  /// Puts the cause into each report that still says unfinished, as far as that can be done.
  void fail(const std::string& cause);

  /// Writes the finished report.
  void finish(const std::string& path, const std::string& text);

 private:
  std::map<std::string, ReportFormat> unfinished_;
};

}  // namespace lsncheck::cli

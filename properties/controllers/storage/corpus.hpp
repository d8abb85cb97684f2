// Stored traces and fuzz inputs, read from files.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "controllers/trace/trace.hpp"

namespace lsncheck {

inline constexpr std::size_t replay_bytes_max = 16 << 20;

/// Ends the name of a file that is no case, and says what the regression beside it guards.
inline constexpr std::string_view guards_extension = ".guards";

struct ReplayedFile {
  std::string path;
  bool is_trace = false;
  std::optional<std::string> skipped;     ///< Why it says nothing of this subject.
  std::optional<std::string> unreadable;  ///< Names the file, the line and the cause.
  bool expectations_ignored = false;
};

/// One file, as the cases that it stands for.
struct StoredCases {
  ReplayedFile file;
  std::vector<Trace> traces;
  /// For a fuzz input in the folder of one target: that target, and the input.
  std::string target;
  std::string bytes;

  /// Whether it is for one of the harness's own readers, and so stands for no trace.
  bool is_for_reader() const { return !target.empty() && traces.empty(); }
};

/// Reads files, and folders at any depth but for hidden entries and reports, in order of name. A
/// path that does not exist, or holds no file, throws CannotJudge; a file that cannot be read says
/// so itself.
///
/// A file is a trace if its name ends in .trace. Otherwise it is input for the fuzz target that its
/// folder is named after; failing that, a trace if it reads as one, and else input for every
/// target. But one that is empty, or has an extension other than .bin, is then skipped if it was
/// found in a folder, and unreadable if it was named.
std::vector<StoredCases> load_corpus(std::span<const std::string> paths);

/// Every state string that the files hold.
std::vector<std::string> strings_of(std::span<const StoredCases> corpus);

}  // namespace lsncheck

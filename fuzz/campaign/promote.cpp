#include "fuzz/campaign/promote.hpp"

#include <fmt/core.h>

#include "controllers/storage/corpus.hpp"
#include "controllers/trace/text_form.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace lsncheck {
namespace {

namespace fs = std::filesystem;

StoredCases load_one(const std::string& file) {
  if (fs::is_directory(file)) throw CannotJudge(file + ": is a folder; name one finding");
  StoredCases stored = std::move(load_corpus(std::vector{file}).front());
  if (stored.file.unreadable) throw CannotJudge(*stored.file.unreadable);
  if (!stored.file.is_trace && stored.target.empty()) {
    throw CannotJudge(file + ": is no trace, and its folder is named after no fuzz target");
  }
  return stored;
}

}  // namespace

fs::path promote(const std::string& finding, const std::string& name, const std::string& guards,
                 const fs::path& corpus) {
  constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz0123456789-_";
  if (name.empty() || name.starts_with('-') ||
      name.find_first_not_of(letters) != std::string::npos) {
    throw CannotJudge(
        fmt::format("\"{}\": a name is lower-case words and digits, joined by - or _", name));
  }
  if (guards.find_first_not_of(' ') == std::string::npos || guards.contains('\n')) {
    throw CannotJudge("--guards must say, on one line, what the regression guards");
  }
  if (!is_directory(corpus)) throw CannotJudge(corpus.string() + ": no such folder");

  const StoredCases stored = load_one(finding);
  const fs::path folder = corpus / "regressions";
  fs::path path =
      stored.is_for_reader() ? folder / stored.target / name : folder / (name + ".trace");
  if (exists(path))
    throw CannotJudge(path.string() + ": that regression exists; give another name");

  const std::string line = "Guards: " + printable(guards);
  if (stored.is_for_reader()) {
    write_file(path.string() + std::string(guards_extension), line + "\n");
    write_file(path, stored.bytes);
  } else {
    write_file(path, write_trace(stored.traces.front(), line));
  }
  return path;
}

}  // namespace lsncheck

#include "fuzz/campaign/corpus_list.hpp"

#include <fmt/core.h>

#include "controllers/generators/fuzz_inputs.hpp"
#include "fuzz/campaign/listing.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace lsncheck {
namespace {

namespace fs = std::filesystem;

void add_up(const fs::path& path, CorpusPart& part) {
  if (is_regular_file(path)) {
    ++part.files;
    part.bytes += file_size(path);
  }
  for (const fs::path& entry : entries_of(path)) add_up(entry, part);
}

}  // namespace

std::vector<CorpusPart> list_corpus(const fs::path& corpus) {
  if (!is_directory(corpus)) throw CannotJudge(corpus.string() + ": no such folder");
  std::vector<CorpusPart> parts;
  for (const std::string& name : target_names()) parts.push_back({name});
  for (const fs::path& entry : entries_of(corpus)) {
    const std::string name = is_directory(entry) ? entry.filename() : ".";
    auto part = std::ranges::find(parts, name, &CorpusPart::name);
    if (part == parts.end()) part = parts.insert(part, {name});
    add_up(entry, *part);
  }
  return parts;
}

CorpusPart total_of(std::span<const CorpusPart> parts) {
  CorpusPart total{"total"};
  for (const CorpusPart& part : parts) {
    total.files += part.files;
    total.bytes += part.bytes;
  }
  return total;
}

std::vector<std::string> corpus_complaints(std::span<const CorpusPart> parts) {
  std::vector<std::string> complaints;
  for (const CorpusPart& part : parts.first(target_names().size())) {
    if (part.files == 0) complaints.push_back(fmt::format("the target {} has no input", part.name));
  }
  if (!is_within_limits(total_of(parts))) {
    complaints.push_back(fmt::format("a corpus must stay under {} files and {} bytes",
                                     grouped(corpus_files_limit), grouped(corpus_bytes_limit)));
  }
  return complaints;
}

}  // namespace lsncheck

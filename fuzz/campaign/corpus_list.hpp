// What a corpus holds, and how large it may grow.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace lsncheck {

/// A corpus stays below both, so that it can be committed and replayed on every change.
inline constexpr std::uint64_t corpus_bytes_limit = 2'000'000;
inline constexpr std::uint64_t corpus_files_limit = 1'000;

/// One folder at the top of a corpus.
struct CorpusPart {
  std::string name;
  std::uint64_t files = 0;
  std::uint64_t bytes = 0;
};

/// Every target, with or without a folder, and then the other folders. Loose files count as ".".
std::vector<CorpusPart> list_corpus(const std::filesystem::path& corpus);

CorpusPart total_of(std::span<const CorpusPart> parts);

inline bool is_within_limits(const CorpusPart& total) {
  return total.files < corpus_files_limit && total.bytes < corpus_bytes_limit;
}

/// The rules that a corpus breaks: a target with no input, or a limit passed.
std::vector<std::string> corpus_complaints(std::span<const CorpusPart> parts);

}  // namespace lsncheck

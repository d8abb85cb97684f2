#pragma once

#include <algorithm>
#include <filesystem>
#include <vector>

namespace lsncheck {

/// What a folder holds, in order of name and but for hidden entries. Nothing, if it is no folder.
inline std::vector<std::filesystem::path> entries_of(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> entries;
  if (!is_directory(folder)) return entries;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (!entry.path().filename().string().starts_with('.')) entries.push_back(entry.path());
  }
  std::ranges::sort(entries);
  return entries;
}

}  // namespace lsncheck

#include "corpus_report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.hpp"

namespace lsncheck::cli {

std::string corpus_text(const CorpusReport& report) {
  std::string text =
      fmt::format("{}\n  {:14}{:>7}{:>11}\n", printable(report.folder), "", "files", "bytes");
  std::vector<CorpusPart> rows = report.parts;
  rows.push_back(total_of(report.parts));
  for (const auto& [name, files, bytes] : rows) {
    text += fmt::format("  {:14}{:>7}{:>11}", printable(name), grouped(files), grouped(bytes));
    const auto merged = std::ranges::find(report.merged, name, &MergedTarget::name);
    if (merged != report.merged.end()) {
      text += fmt::format("   {} offered, {} added, {} removed", grouped(merged->offered),
                          grouped(merged->added), grouped(merged->removed));
    }
    text += "\n";
  }
  for (const std::string& complaint : report.complaints) text += "FAIL: " + complaint + "\n";
  return text;
}

}  // namespace lsncheck::cli

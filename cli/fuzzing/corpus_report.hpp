// What a corpus holds, and what a merge did to it.
#pragma once

#include "fuzz/campaign/corpus_merge.hpp"

namespace lsncheck::cli {

struct CorpusReport {
  std::string folder;
  std::vector<CorpusPart> parts;
  std::vector<std::string> complaints;
  std::vector<MergedTarget> merged;
};

std::string corpus_text(const CorpusReport& report);
std::string corpus_json(const CorpusReport& report);

}  // namespace lsncheck::cli

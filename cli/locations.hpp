// Where the files that came with this program are.
#pragma once

#include <string>

namespace lsncheck::cli {

/// The folder of the corpus.
std::string own_corpus();

}  // namespace lsncheck::cli

#include "locations.hpp"

namespace lsncheck::cli {

std::string own_corpus() { return LSNCHECK_CORPUS; }

}  // namespace lsncheck::cli

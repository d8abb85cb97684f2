// The one verdict of a run's shards.
#pragma once

#include <string>

#include "core/merge.hpp"

namespace lsncheck {

std::string merged_text(const Merged& merged);
std::string merged_json(const Merged& merged);
std::string merged_junit(const Merged& merged);

}  // namespace lsncheck

// Whose code the fuzz targets judge, which is settled when they are linked.
#pragma once

#include "controllers/checks/lineup.hpp"

namespace lsncheck {

Lineup fuzz_lineup();

}  // namespace lsncheck

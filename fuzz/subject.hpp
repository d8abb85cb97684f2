// The subjects that the fuzz targets judge. They are chosen at link time.
#pragma once

#include "controllers/checks/subjects.hpp"

namespace lsncheck {

Subjects fuzz_subjects();

}  // namespace lsncheck

// Whose code the fuzz targets judge, which is settled when they are linked.
#pragma once

#include "controllers/checks/subjects.hpp"

namespace lsncheck {

Subjects fuzz_subjects();

}  // namespace lsncheck

#include "adapter/linked.hpp"
#include "fuzz/subject.hpp"

namespace lsncheck {

Subjects fuzz_subjects() { return linked_subjects(); }

}  // namespace lsncheck

#include "adapter/linked.hpp"
#include "fuzz/subject.hpp"

namespace lsncheck {

Lineup fuzz_lineup() { return linked_lineup(); }

}  // namespace lsncheck

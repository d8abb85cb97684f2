#include "fuzz/subject.hpp"

namespace lsncheck {

Lineup fuzz_lineup() { return library_lineup(); }

}  // namespace lsncheck

#include <fmt/core.h>

#include "fuzz/subject.hpp"
#include "fuzz/switches.hpp"

namespace lsncheck {

Subjects fuzz_subjects() {
  static const std::string_view name = environment_value(fault_switch);
  static const std::optional<Fault> fault = named<Fault>(name);
  static const bool compared = environment_value(invariants_switch).empty();
  if (name.empty()) return library_subjects();
  if (!fault) {
    fmt::print(stderr, "{} names no planted fault; `lsncheck faults --list` does\n", fault_switch);
    std::_Exit(2);
  }
  return fault_subjects(fault, compared ? Comparison::exact : Comparison::none);
}

}  // namespace lsncheck

#include "controllers/checks/lineup.hpp"

#include "controllers/faults/variants.hpp"
#include "controllers/subjects/builtin.hpp"

namespace lsncheck {

Lineup library_lineup() {
  Lineup lineup{library_subject(), Comparison::exact, other_library_subjects(),
                other_library_codecs()};
  lineup.codecs.insert(lineup.codecs.begin(), library_codec());
  return lineup;
}

Lineup model_lineup() { return {model_subject(), Comparison::exact, {}, {model_codec()}}; }

Lineup fault_lineup(std::optional<Fault> fault, Comparison comparison) {
  Lineup lineup{variant_machine(fault), comparison};
  if (comparison == Comparison::exact) lineup.codecs.push_back(variant_codec(fault));
  return lineup;
}

}  // namespace lsncheck

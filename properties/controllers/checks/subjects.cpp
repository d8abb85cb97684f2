#include "controllers/checks/subjects.hpp"

#include "controllers/faults/variants.hpp"
#include "controllers/subjects/builtin.hpp"

namespace lsncheck {

Subjects library_subjects() {
  Subjects subjects{library_subject(), Comparison::exact, library_subjects_on_other_paths(),
                    library_codecs_on_other_paths()};
  subjects.codecs.insert(subjects.codecs.begin(), library_codec());
  return subjects;
}

Subjects model_subjects() { return {model_subject(), Comparison::exact, {}, {model_codec()}}; }

Subjects fault_subjects(std::optional<Fault> fault, Comparison comparison) {
  Subjects subjects{variant_machine(fault), comparison};
  if (comparison == Comparison::exact) subjects.codecs.push_back(variant_codec(fault));
  return subjects;
}

}  // namespace lsncheck

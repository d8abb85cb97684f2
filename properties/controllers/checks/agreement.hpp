// Agreement: a subject's step against the model's.
#pragma once

#include <string>

#include "controllers/checks/counters.hpp"
#include "controllers/checks/subjects.hpp"

namespace lsncheck {

class Agreement {
 public:
  Agreement(const Subjects& subjects, Counters& counters);

  /// Compares the subject's reply, and each other code path's, with the model's. Gives the
  /// model's rule, or nothing under `Comparison::none`.
  std::string_view check(const Request& request, const Reply& reply, Observations& seen);

 private:
  bool conforms(const Reply& reply) const;
  void compare(const Subject& subject, const Request& request, const Reply& reply,
               Observations& seen) const;

  const Subjects& subjects_;
  Counters& counters_;
  std::shared_ptr<Subject> model_;
  std::shared_ptr<Codec> model_codec_;
  Reply expected_;
  Reply path_reply_;
};

}  // namespace lsncheck

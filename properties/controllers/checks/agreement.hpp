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
  /// The model's reply to one request.
  struct Answer {
    std::optional<Call> call;
    Reply reply;
  };

  const Reply& ask_model(const Request& request);
  bool conforms(const Reply& reply, const Reply& expected) const;
  void compare(const Subject& subject, const Request& request, const Reply& reply,
               const Reply& expected, Observations& seen) const;

  const Subjects& subjects_;
  Counters& counters_;
  std::shared_ptr<Subject> model_;
  std::shared_ptr<Codec> model_codec_;
  /// The latest for each operation. Idle runs repeat their requests, and the model is slow.
  std::array<Answer, count_of<Operation>> answers_;
  Reply path_reply_;
};

}  // namespace lsncheck

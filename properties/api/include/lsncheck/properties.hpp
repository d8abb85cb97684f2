// State your own rule about a controller as a RapidCheck property. Link `lsncheck::properties`; it
// needs C++23. docs/your-properties.md is the manual, and lists the names that later releases keep.
//
//     RC_GTEST_PROP(Controller, KeepsTheInvariants, ()) {
//       MyController controller;  // A lsncheck::Subject.
//       const auto run = lsncheck::run_trace(*lsncheck::gen::trace(controller), controller);
//       if (!run.violations.empty()) RC_FAIL(run.text());
//     }
#pragma once

#include <string>

#include "controllers/checks/judge.hpp"
#include "controllers/generators/gen.hpp"
#include "controllers/subjects/builtin.hpp"
#include "controllers/subjects/outside.hpp"
#include "controllers/subjects/spelling.hpp"

namespace lsncheck {

/// A trace, with its `timeline` (the closing phase included) and its `violations`.
struct TraceRun : CaseResult {
  Trace trace;

  /// Each violation, and then the whole timeline, as `lsncheck check` prints one.
  std::string text() const;
  /// The timeline as far as `last`, which is one of its own moments.
  std::string text_until(const Moment& last) const;
};

/// Runs a trace against a subject, and tests the invariants. With a comparison, each reply is also
/// compared with the model's.
TraceRun run_trace(Trace trace, Subject& subject, Comparison comparison = Comparison::none);

void showValue(const TraceRun& run, std::ostream& out);

}  // namespace lsncheck

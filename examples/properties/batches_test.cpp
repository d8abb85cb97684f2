#include "batches.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

RC_GTEST_PROP(Batches, NoRangeIsWiderThanTheBatchLimit, ()) {
  Batches controller;
  const auto run = lsncheck::run_trace(*lsncheck::gen::trace(controller), controller);
  for (const lsncheck::Moment& moment : run.timeline) {
    const auto range = moment.range();
    if (range && range->to - range->from >= batch_limit) RC_FAIL(run.text_until(moment));
  }
}

// Fixed batches cannot catch up with a log that jumps far, so `recovers` is left out.
RC_GTEST_PROP(Batches, NothingIsLostOrRepeated, ()) {
  Batches controller;
  const auto run = lsncheck::run_trace(*lsncheck::gen::trace(controller), controller);
  for (const lsncheck::Violation& violation : run.violations) {
    if (violation.property != lsncheck::Property::recovers) RC_FAIL(run.text());
  }
}

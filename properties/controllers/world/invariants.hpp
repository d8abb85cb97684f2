// Six of the seven invariants; closing.hpp has `recovers`. They read the source, the ledger and the
// subject's replies, and know nothing of any state string or rule.
#pragma once

#include <string_view>

#include "controllers/world/ledger.hpp"
#include "controllers/world/observations.hpp"

namespace lsncheck {

/// no-missed-range, no-repeated-range and valid-range, as a range is yielded.
void judge_range(const Range& range, const Readings& readings, const Ledger& ledger,
                 Observations& seen);

/// duplicates-flagged, for a subject that claims the flag.
void judge_delivery(const Range& range, const Delivery& delivery, Observations& seen);

/// no-missed-change, as a mark is stored.
void judge_mark(const MarkedChanges& marked, Observations& seen);

/// no-false-alarm, as an update run's call is answered.
void judge_answer(Operation operation, const Reply& reply, const Readings& readings,
                  const Ledger& ledger, Observations& seen);

/// no-false-alarm, as an update run reads its range.
void judge_read(const Range& range, bool succeeded, const Readings& readings, const Ledger& ledger,
                Observations& seen);

}  // namespace lsncheck

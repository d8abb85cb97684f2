#include "controllers/world/invariants.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/quoting.hpp"

namespace lsncheck {
namespace {

bool may_stop(const Readings& readings, const Ledger& ledger) {
  return readings.fresh() || ledger.history_gone(readings.min);
}

/// "0x… was", or "0x…..0x… were".
std::string lsns_were(const Span& span) {
  return span.from == span.to ? lsn_text(span.from) + " was" : span_text(span) + " were";
}

}  // namespace

void judge_range(const Range& range, const Readings& readings, const Ledger& ledger,
                 Observations& seen) {
  if (const auto& done = ledger.done()) {
    const Span hole{*done + 1, range.from - 1};
    seen.test(
        Property::no_missed_range, range.from <= *done + 1,
        [&] { return lsns_were(hole) + " never read"; }, hole);
  }
  if (const auto& end = ledger.marked_end()) {
    const Span again{range.from, std::clamp(range.to, std::min(range.from, *end), *end)};
    seen.test(
        Property::no_repeated_range, range.from > *end,
        [&] { return lsns_were(again) + " yielded again after being marked"; }, again);
  }
  seen.test(
      Property::valid_range, readings.max && range.from <= range.to && range.to <= *readings.max,
      [&] {
        if (range.from > range.to) return span_text(range) + " ends before it starts";
        return span_text(range) + " ends above max, which is " +
               (readings.max ? lsn_text(*readings.max) : "NULL");
      },
      range);
}

void judge_delivery(const Range& range, const Delivery& delivery, Observations& seen) {
  if (!delivery.first_repeat) return;
  const Lsn lsn = *delivery.first_repeat;
  seen.test(
      Property::duplicates_flagged, range.reprocessing,
      [&] {
        return fmt::format("the change at {} came unflagged to a target that may hold it",
                           lsn_text(lsn));
      },
      Span{lsn, lsn});
}

void judge_mark(const MarkedChanges& marked, Observations& seen) {
  if (marked.changes == 0) return;
  seen.test(
      Property::no_missed_change, !marked.lost,
      [&] {
        return fmt::format("the change at {} was passed and never delivered",
                           lsn_text(marked.lost->from));
      },
      marked.lost);
}

void judge_answer(Operation operation, const Reply& reply, const Readings& readings,
                  const Ledger& ledger, Observations& seen) {
  if (may_stop(readings, ledger)) return;
  seen.test(Property::no_false_alarm, !reply.error, [&] {
    return fmt::format("{} was refused with {}, though no history was gone", name_of(operation),
                       quote(reply.error->substr(0, 200)));
  });
}

void judge_read(const Range& range, bool succeeded, const Readings& readings, const Ledger& ledger,
                Observations& seen) {
  if (may_stop(readings, ledger)) return;
  seen.test(
      Property::no_false_alarm, succeeded,
      [&] {
        return fmt::format("reading {} fails with error 313, though no history was gone",
                           span_text(range));
      },
      range);
}

}  // namespace lsncheck

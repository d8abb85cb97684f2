#include "controllers/proof/inductive_invariant.hpp"

namespace lsncheck::proof {

std::vector<Clause> invariant_clauses(const WorldTerms& world) {
  using enum Stage;
  using enum StateName;
  const auto& [log, max, min, last_uncaptured] = world.source;
  const auto& [name, cs, ce, ir_start, ir_end] = world.stored;
  const auto& [stage, load_lsn, range] = world.package;

  Term all_fit = is_lsn(log) && is_lsn(min);
  for (const Term& lsn : {max, last_uncaptured, cs, ce, ir_start, ir_end, load_lsn, range.from,
                          range.to, world.done, world.marked_end}) {
    all_fit = all_fit && is_lsn_or_absent(lsn);
  }
  const Term may_run = !world.waits_for_load();
  const Term is_open = is(name, ilupdate, tfstart, tfredo);
  const Term position = value_or(cs, ir_start);

  return {
      {"every LSN fits in 80 bits", all_fit},
      {"capture is never ahead of the log", max <= log && last_uncaptured <= log},
      {"a load runs only while update runs wait, and an update run only while they do not",
       is(stage, idle) ||
           (is(stage, copying_live, copied_snapshot, copied_quiet) && world.load_unfinished) ||
           (is(stage, opened, read) && may_run)},
      {"no range is marked during a load",
       implies(world.load_unfinished, !present(world.marked_end))},
      {"an active load or a snapshot load knows where it began",
       implies(is(stage, copying_live, copied_snapshot), present(load_lsn))},
      {"an active load has stored where it began",
       implies(is(stage, copying_live), is(name, ilstart) && ir_start == load_lsn)},
      {"update runs find a string that they can go on from",
       implies(may_run, is_readable(world.stored) && (is_open || is(name, ilend, tfend)))},
      {"the stored position is not above done", implies(may_run, position <= world.done)},
      {"the stored position is not below the last marked range's end",
       implies(may_run, world.marked_end <= position)},
      {"an open range ends at or below max", implies(may_run && is_open && ce > cs, ce <= max)},
      {"an update run holds the range that is stored",
       implies(is(stage, opened, read), is_open && equal(range, range_of(world.stored)))},
  };
}

Term inductive_invariant(const WorldTerms& world) {
  z3::expr_vector all(context());
  for (const Clause& clause : invariant_clauses(world)) all.push_back(clause.holds);
  return mk_and(all);
}

}  // namespace lsncheck::proof

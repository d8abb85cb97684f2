// RapidCheck generators of LSNs, states, strings, calls, events and traces. Each has shrinks, and
// each of its values prints as it would stand in a trace file.
#pragma once

#include <rapidcheck/Gen.h>
#include <rapidcheck/Show.h>
#include <rapidcheck/gen/Arbitrary.h>

#include <iosfwd>

#include "controllers/subjects/codec.hpp"
#include "controllers/trace/ingredients.hpp"
#include "controllers/world/subject.hpp"

namespace lsncheck {

namespace gen {

/// Any 80-bit LSN, often beside a carry or a sign bit. It shrinks towards zero.
rc::Gen<Lsn> lsn();

/// Any state that a string can hold.
rc::Gen<Fields> state();

/// A state string: canonical, as typed by hand, or damaged. `canonical` is set if it is undamaged.
rc::Gen<Text> text();

/// Any operation, from any string, with readings that lie close to that string's LSNs.
rc::Gen<Call> call();

/// One event of any kind that needs no hazard. One that is out of turn in a trace is skipped.
rc::Gen<Event> event();

struct TraceOptions {
  Capabilities capabilities;  ///< The packages to schedule.
  Set<Hazard> hazards;
  Set<Ingredient> without;
};

/// A start and events, more of them at a larger size. From size 50 on, a few have hundreds of runs.
rc::Gen<Trace> trace(const TraceOptions& options = {});

/// The same, with the packages that this subject offers.
rc::Gen<Trace> trace(const Subject& subject);

}  // namespace gen

void showValue(const Fields& state, std::ostream& out);
void showValue(const Text& text, std::ostream& out);
void showValue(const Call& call, std::ostream& out);
void showValue(const Event& event, std::ostream& out);
void showValue(const Trace& trace, std::ostream& out);
void showValue(const Range& range, std::ostream& out);
void showValue(const Reply& reply, std::ostream& out);

}  // namespace lsncheck

namespace rc {

/// An LSN is a built-in type, for which RapidCheck would find no `showValue` of ours.
template <>
void show(const lsncheck::Lsn& value, std::ostream& os);

// So that a property can take these as its arguments.
template <>
struct Arbitrary<lsncheck::Fields> {
  static Gen<lsncheck::Fields> arbitrary() { return lsncheck::gen::state(); }
};
template <>
struct Arbitrary<lsncheck::Text> {
  static Gen<lsncheck::Text> arbitrary() { return lsncheck::gen::text(); }
};
template <>
struct Arbitrary<lsncheck::Call> {
  static Gen<lsncheck::Call> arbitrary() { return lsncheck::gen::call(); }
};
template <>
struct Arbitrary<lsncheck::Event> {
  static Gen<lsncheck::Event> arbitrary() { return lsncheck::gen::event(); }
};
template <>
struct Arbitrary<lsncheck::Trace> {
  static Gen<lsncheck::Trace> arbitrary() { return lsncheck::gen::trace(); }
};

}  // namespace rc

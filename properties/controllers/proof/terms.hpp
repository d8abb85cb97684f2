// Z3 terms for LSNs and enumerators, and operations on records of terms.
//
// An LSN is an integer from 0 to 2^80-1, and -1 stands for one that is absent. Integers do not
// wrap, so each formula says what happens at the two ends. An enumerator is a *code*: its index in
// a few bits, which Z3 searches much faster than integers.
#pragma once

#include <z3++.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/lsn.hpp"
#include "core/registry.hpp"

namespace lsncheck::proof {

using Term = z3::expr;

/// The one context of all terms. It is for use by one thread.
z3::context& context();

Term truth(bool value);
Term number(Lsn value);
Term absent();
Term number_or_absent(const std::optional<Lsn>& value);

inline Term present(const Term& lsn) { return lsn >= 0; }
inline Term is_lsn(const Term& term) { return term >= 0 && term <= number(lsn_max); }
inline Term is_lsn_or_absent(const Term& term) { return is_lsn(term) || term == absent(); }
inline Term value_or(const Term& lsn, const Term& other) { return ite(present(lsn), lsn, other); }
inline Term greater_of(const Term& a, const Term& b) { return ite(a < b, b, a); }

Term code_at(std::size_t index);
/// Differs from the code of every enumerator.
Term no_code();
inline Term has_code(const Term& term) { return term != no_code(); }

template <typename Enum>
Term code(Enum value) {
  return code_at(index_of(value));
}

/// Whether the term is one of these enumerators.
template <typename... Enum>
Term is(const Term& term, Enum... values) {
  return (... || (term == code(values)));
}

/// These read a term that is a value, such as `evaluated` gives.
bool truth_of(const Term& value);
std::optional<Lsn> number_of(const Term& value);
std::optional<std::size_t> index_of_code(const Term& value);
template <typename Enum>
Enum enumerator_of(const Term& value) {
  return static_cast<Enum>(index_of_code(value).value());
}

/// A *record* is a struct of terms that lists them all with `members()`.
struct Member {
  std::string_view name;
  Term* term;
};
using Members = std::vector<Member>;

Members joined(Members first, const Members& second);

/// Turns each member into a variable of its sort, named by the member and `suffix`.
void make_variables(const Members& members, std::string_view suffix);
/// Replaces each member by its value. A variable that `model` leaves open is given some value.
void evaluate(const z3::model& model, const Members& members);
void assign(z3::model& model, const Members& variables, const Members& values);

template <typename Record>
Record variables_like(Record record, std::string_view suffix) {
  make_variables(record.members(), suffix);
  return record;
}

template <typename Record>
Record evaluated(const z3::model& model, Record record) {
  evaluate(model, record.members());
  return record;
}

/// Gives each of the variables its value in `model`.
template <typename Record>
void set_values(z3::model& model, Record variables, Record values) {
  assign(model, variables.members(), values.members());
}

/// If-then-else for records.
template <typename Record>
Record choose(const Term& condition, Record then, Record otherwise) {
  const Members ours = then.members();
  const Members others = otherwise.members();
  for (std::size_t i = 0; i < ours.size(); ++i) {
    Term& term = *ours[i].term;
    if (!z3::eq(term, *others[i].term)) term = ite(condition, term, *others[i].term);
  }
  return then;
}

template <typename Record>
Term equal(Record first, Record second) {
  const Members ours = first.members();
  const Members others = second.members();
  z3::expr_vector equations(context());
  for (std::size_t i = 0; i < ours.size(); ++i) {
    equations.push_back(*ours[i].term == *others[i].term);
  }
  return mk_and(equations);
}

}  // namespace lsncheck::proof

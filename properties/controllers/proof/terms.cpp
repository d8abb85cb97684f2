#include "controllers/proof/terms.hpp"

#include <fmt/format.h>

#include "support/errors.hpp"

namespace lsncheck::proof {
namespace {

constexpr unsigned code_bits = 5;
constexpr unsigned no_index = (1U << code_bits) - 1;

}  // namespace

z3::context& context() {
  // Never destroyed. The move assignment of Z3 4.8.12 keeps a reference to the term that it
  // replaces, and a context with many such terms is slow to destroy.
  static auto* const shared = new z3::context;
  return *shared;
}

Term truth(bool value) { return context().bool_val(value); }

Term number(Lsn value) { return context().int_val(fmt::to_string(value).c_str()); }

Term absent() { return context().int_val(-1); }

Term number_or_absent(const std::optional<Lsn>& value) { return value ? number(*value) : absent(); }

Term code_at(std::size_t index) {
  assert_that(index < no_index, "an enumerator fits in a code");
  return context().bv_val(static_cast<unsigned>(index), code_bits);
}

Term no_code() { return context().bv_val(no_index, code_bits); }

bool truth_of(const Term& value) {
  assert_that(value.is_true() || value.is_false(), "a term that is read is true or false");
  return value.is_true();
}

std::optional<Lsn> number_of(const Term& value) {
  std::string digits;
  assert_that(value.is_numeral(digits), "a term that is read is a number");
  if (digits == "-1") return std::nullopt;
  assert_that(digits.front() != '-' && digits.size() < 38, "a number fits the harness's LSN");
  Lsn result = 0;
  for (const char digit : digits) result = result * 10 + static_cast<unsigned>(digit - '0');
  return result;
}

std::optional<std::size_t> index_of_code(const Term& value) {
  const unsigned index = value.get_numeral_uint();
  return index == no_index ? std::nullopt : std::optional<std::size_t>(index);
}

Members joined(Members first, const Members& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

void make_variables(const Members& members, std::string_view suffix) {
  for (const auto& [name, term] : members) {
    *term = context().constant(fmt::format("{}@{}", name, suffix).c_str(), term->get_sort());
  }
}

void evaluate(const z3::model& model, const Members& members) {
  // As arguments of one function, so that what the members share is evaluated once.
  z3::sort_vector sorts(context());
  z3::expr_vector terms(context());
  for (const Member& member : members) {
    sorts.push_back(member.term->get_sort());
    terms.push_back(*member.term);
  }
  const Term all = context().function("record", sorts, context().bool_sort())(terms);
  const Term values = model.eval(all);
  for (unsigned i = 0; i < members.size(); ++i) {
    const Term value = values.arg(i);
    const bool settled = value.is_numeral() || value.is_true() || value.is_false();
    *members[i].term = settled ? value : model.eval(value, true);
  }
}

void assign(z3::model& model, const Members& variables, const Members& values) {
  for (std::size_t i = 0; i < variables.size(); ++i) {
    z3::func_decl variable = variables[i].term->decl();
    model.add_const_interp(variable, *values[i].term);
  }
}

}  // namespace lsncheck::proof

// The names of the enumerators, and the evidence for each rule.
#include "names.hpp"

#include "cdcstate/cdcstate.hpp"

namespace cdcstate {
namespace {

using detail::row;
using detail::unknown;

struct RuleRow {
  std::string_view name;
  Evidence evidence;
};

constexpr auto rules = std::to_array<RuleRow>({
    {"load-start",
     {"documented out of INITIAL, ILSTART and ERROR, inferred for other states; Microsoft names "
      "two sources for the mark, and we take the end of the log"}},
    {"cdc-start", {"documented out of INITIAL, inferred for other states"}},
    {"reset", {"the new CS is documented; the name TFEND is inferred"}},
    {"bad-state", {"documented", true}},
    {"load-end", {"the transition is documented; the end of IR is inferred"}},
    {"load-end-only",
     {"the transition is documented (arrow T0.2); both ends of IR are our choice"}},
    {"update-open", {"the transition is documented; CS, CE and IR are inferred"}},
    {"update-redo", {"the transition is documented; that CE stays is inferred"}},
    {"update-done", {"the transition is documented (arrow T3.4); its condition is inferred"}},
    {"update-partial", {"documented (arrow T3.2)", true}},
    {"feed-open", {"documented", true}},
    {"feed-redo", {"the transition is documented; that CE stays is inferred"}},
    {"feed-done", {"documented", true}},
    {"stay-error", {"documented to stop updates; the details are our choice"}},
    {"unexpected", {"documented to enter ERROR; its components and message are our choice"}},
    {unknown, {unknown}},
});

constexpr auto refusal_names =
    std::to_array<std::string_view>({"bad-state", "unexpected-operation", "no-max-lsn", unknown});

constexpr auto warning_names =
    std::to_array<std::string_view>({"unfinished-run", "retention-gap", "ahead-of-log", unknown});

constexpr auto error_kind_names =
    std::to_array<std::string_view>({"too-long", "unknown-state", "bad-lsn", "bad-timestamp",
                                     "unexpected-component", "missing-component", unknown});

constexpr auto path_names =
    std::to_array<std::string_view>({"automatic", "portable", "simd", unknown});

// One enumerator for each row of a table but the last.
template <typename Enumeration, std::size_t rows>
constexpr auto enumerators = [] {
  std::array<Enumeration, rows - 1> values{};
  for (std::size_t index = 0; index < values.size(); ++index) {
    values[index] = static_cast<Enumeration>(index);
  }
  return values;
}();

}  // namespace

std::string_view name(StateName value) noexcept { return row(detail::state_names, value); }
std::string_view name(Operation value) noexcept { return row(detail::operation_names, value); }
std::string_view name(Rule value) noexcept { return row(rules, value).name; }
std::string_view name(Refusal value) noexcept { return row(refusal_names, value); }
std::string_view name(Warning value) noexcept { return row(warning_names, value); }
std::string_view name(ErrorKind value) noexcept { return row(error_kind_names, value); }
std::string_view name(Path value) noexcept { return row(path_names, value); }

std::span<const StateName> all_state_names() noexcept {
  return enumerators<StateName, detail::state_names.size()>;
}
std::span<const Operation> all_operations() noexcept {
  return enumerators<Operation, detail::operation_names.size()>;
}
std::span<const Rule> all_rules() noexcept { return enumerators<Rule, rules.size()>; }

Evidence evidence(Rule rule) noexcept { return row(rules, rule).evidence; }

}  // namespace cdcstate

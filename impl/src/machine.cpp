// The rules of the state machine.
#include <algorithm>

#include "cdcstate/cdcstate.hpp"
#include "names.hpp"
#include "validity.hpp"

namespace cdcstate {
namespace {

// A list that can be built at compile time, and that a result can borrow for good.
template <typename Element, std::size_t capacity>
struct StaticList {
  std::array<Element, capacity> elements{};
  std::size_t size = 0;
  constexpr void add(Element element) { elements[size++] = element; }
};

// The ER text of the rule `unexpected`, by operation and state.
constexpr auto complaints = [] {
  using detail::operation_names, detail::state_names;
  std::array<std::array<StaticList<char, 48>, state_names.size()>, operation_names.size()> table{};
  for (std::size_t operation = 0; operation < operation_names.size(); ++operation) {
    for (std::size_t state = 0; state < state_names.size(); ++state) {
      for (const std::string_view part :
           {operation_names[operation], std::string_view(" is not allowed in "),
            state_names[state]}) {
        for (const char character : part) table[operation][state].add(character);
      }
    }
  }
  return table;
}();

// Every subset of the warnings, indexed by a bit for each.
constexpr auto warning_lists = [] {
  std::array<StaticList<Warning, 3>, 8> lists{};
  for (unsigned set = 0; set < lists.size(); ++set) {
    for (std::uint8_t warning = 0; warning < 3; ++warning) {
      if (((set >> warning) & 1) != 0) lists[set].add(Warning{warning});
    }
  }
  return lists;
}();

constexpr unsigned bit_if(bool raised, Warning warning) noexcept {
  return static_cast<unsigned>(raised) << std::to_underlying(warning);
}

// Decides one step. It fills in the caller's objects, because they are large enough that copying
// them would cost more than the rules do. `next` starts empty and counts only if `written`.
class Decision {
 public:
  Decision(const Request& request, const Source& source, Outcome& outcome, State& next) noexcept
      : request_(request), source_(source), outcome_(outcome), next_(next) {}

  // `old` is valid, or null for a state that cannot be read.
  void apply(const State* old) noexcept {
    const Operation operation = request_.operation;
    if (operation == Operation::mark_initial_load_start) {
      enter(Rule::load_start, StateName::ilstart).ir = InitialRange{source_.log};
    } else if (operation == Operation::mark_cdc_start) {
      enter(Rule::cdc_start, StateName::tfend).cs = request_.lsn.value_or(source_.log);
    } else if (operation == Operation::reset_cdc_state) {
      reset();
    } else if (old == nullptr) {
      refuse(Rule::bad_state, Refusal::bad_state);
    } else if (operation == Operation::mark_initial_load_end) {
      end_load(*old);
    } else if (operation == Operation::get_processing_range) {
      open_range(*old);
    } else if (operation == Operation::mark_processed_range) {
      close_range(*old);
    } else {
      reject(*old);
    }
  }

 private:
  State& enter(Rule rule, StateName name) noexcept {
    outcome_.rule = rule;
    outcome_.written = true;
    next_.name = name;
    next_.ts = std::min(source_.now, ticks_max);
    return next_;
  }

  void refuse(Rule rule, Refusal refusal) noexcept {
    outcome_.rule = rule;
    outcome_.refusal = refusal;
  }

  void reset() noexcept {
    if (!source_.max || *source_.max < source_.min) return refuse(Rule::reset, Refusal::no_max_lsn);
    enter(Rule::reset, StateName::tfend).cs = source_.max;
  }

  void end_load(const State& old) noexcept {
    if (old.name == StateName::ilstart) {
      enter(Rule::load_end, StateName::ilend).ir = InitialRange{old.ir->start, source_.log.next()};
    } else if (old.name == StateName::initial) {
      enter(Rule::load_end_only, StateName::ilend).ir =
          InitialRange{source_.min.previous(), source_.log.next()};
    } else {
      reject(old);
    }
  }

  void open_range(const State& old) noexcept {
    switch (old.name) {
      case StateName::ilend: {
        if (!source_.max) return refuse(Rule::update_open, Refusal::no_max_lsn);
        const Lsn cs = old.cs.value_or(old.ir->start);
        enter(Rule::update_open, StateName::ilupdate).ir =
            InitialRange{old.ir->start, old.ir->end.value_or(source_.log.next())};
        return offer(cs, std::max(cs, *source_.max), /*again=*/false);
      }
      case StateName::ilupdate:
        enter(Rule::update_redo, StateName::ilupdate).ir = old.ir;
        return offer(*old.cs, *old.ce, /*again=*/true);
      case StateName::tfend:
        if (!source_.max) return refuse(Rule::feed_open, Refusal::no_max_lsn);
        enter(Rule::feed_open, StateName::tfstart);
        return offer(*old.cs, std::max(*old.cs, *source_.max), /*again=*/false);
      case StateName::tfstart:
      case StateName::tfredo:
        enter(Rule::feed_redo, StateName::tfredo);
        return offer(*old.cs, *old.ce, /*again=*/true);
      default: return reject(old);
    }
  }

  // Records the open range in the state just entered, and tells the caller about it.
  void offer(Lsn cs, Lsn ce, bool again) noexcept {
    next_.cs = cs;
    next_.ce = ce;
    if (ce > cs) outcome_.range = Range{cs.next(), ce};
    outcome_.reprocessing = next_.name != StateName::tfstart;
    const bool gap = outcome_.range && outcome_.range->first < source_.min;
    const auto& list =
        warning_lists[bit_if(again, Warning::unfinished_run) | bit_if(gap, Warning::retention_gap) |
                      bit_if(cs > source_.log, Warning::ahead_of_log)];
    outcome_.warnings = {list.elements.data(), list.size};
  }

  void close_range(const State& old) noexcept {
    if (old.name != StateName::ilupdate && old.name != StateName::tfstart &&
        old.name != StateName::tfredo) {
      return reject(old);
    }
    const Lsn processed = std::max(*old.cs, *old.ce);
    if (old.name != StateName::ilupdate) {
      enter(Rule::feed_done, StateName::tfend);
    } else if (old.ir->end && processed >= *old.ir->end) {
      enter(Rule::update_done, StateName::tfend);
    } else {
      enter(Rule::update_partial, StateName::ilend).ir = old.ir;
    }
    next_.cs = processed;
  }

  void reject(const State& old) noexcept {
    // The first message names the cause, so a later mistake must not replace it.
    if (old.name == StateName::error)
      return refuse(Rule::stay_error, Refusal::unexpected_operation);
    enter(Rule::unexpected, StateName::error);
    outcome_.refusal = Refusal::unexpected_operation;
    next_.cs = old.cs;
    next_.ce = old.ce;
    next_.ir = old.ir;
    const auto& complaint = detail::row(detail::row(complaints, request_.operation), old.name);
    next_.er.emplace(complaint.elements.data(), complaint.size);
  }

  const Request& request_;
  const Source& source_;
  Outcome& outcome_;
  State& next_;
};

}  // namespace

StateStep step(const State& state, const Request& request, const Source& source) noexcept {
  StateStep result;
  Decision(request, source, result, result.state).apply(detail::validate(state) ? &state : nullptr);
  if (!result.written) result.state = state;
  return result;
}

TextStep step(std::string_view text, const Request& request, const Source& source, Buffer& buffer,
              Path path) noexcept {
  const auto old = parse(text, path);
  TextStep result;
  State next;
  Decision(request, source, result, next).apply(old ? &*old : nullptr);
  // The rules make only valid states, so `format` cannot refuse.
  result.text = result.written ? *format(next, buffer, path) : text;
  return result;
}

}  // namespace cdcstate

#include "controllers/checks/counters.hpp"

#include <algorithm>

#include "controllers/subjects/builtin.hpp"

namespace lsncheck {
namespace {

std::size_t position(std::span<const std::string_view> words, std::string_view word) {
  return static_cast<std::size_t>(std::ranges::find(words, word) - words.begin());
}

template <typename Counts>
void add_each(Counts& sums, const Counts& more) {
  for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += more[i];
}

bool can_test(Property property, const Reachable& reachable) {
  if (codec_properties.contains(property)) return reachable.codecs;
  if (property == Property::agreement) return reachable.comparison != Comparison::none;
  if (property == Property::duplicates_flagged) {
    // Only a crash or an active load leaves the target holding what is yet to come.
    return reachable.capabilities.flags_reprocessing &&
           (reachable.capabilities.active_load || !reachable.unwanted.contains(Ingredient::crash));
  }
  return invariants.contains(property);
}

bool can_reach(std::string_view word, const Reachable& reachable) {
  if (word.starts_with("load-")) return reachable.capabilities.active_load;
  if (word == "cdc-start") return reachable.capabilities.cdc_start;
  if (word == "reset") return reachable.capabilities.reset;
  return word != "bad-state" || reachable.unreadable_strings;
}

}  // namespace

void Counters::note_step(const Request& request, const Reply& reply) {
  const Vocabulary& words = vocabulary();
  const std::size_t rule = position(words.rules, reply.rule);
  ++rules.at(rule);
  if (reply.error) ++refusals.at(position(words.refusals, *reply.error));
  for (const std::string& warning : reply.warnings)
    ++warnings.at(position(words.warnings, warning));

  const std::optional<StateName> from = leading_name(request.state);
  if (!from || (reply.error && reply.state == request.state)) return;
  ++states.at(index_of(*from));
  Transition& transition = transitions.at(index_of(*from)).at(rule);
  if (transition.count++ == 0)
    transition = {*from, leading_name(reply.state).value(), words.rules.at(rule), 1};
}

void Counters::note_parse(const Parsed& parsed) {
  if (!parsed) ++parse_errors.at(position(vocabulary().parse_errors, parsed.error().kind));
}

void Counters::add(const Counters& other) {
  traces += other.traces;
  call_sequences += other.call_sequences;
  strings += other.strings;
  steps += other.steps;
  load_loops += other.load_loops;
  tally.horizon.extend(other.tally.horizon);
  add_each(tally.tested, other.tally.tested);
  add_each(tally.conditions, other.tally.conditions);
  for (const auto counts : {&Counters::rules, &Counters::states, &Counters::refusals,
                            &Counters::warnings, &Counters::parse_errors}) {
    add_each(this->*counts, other.*counts);
  }
  for (std::size_t from = 0; from < transitions.size(); ++from) {
    for (std::size_t rule = 0; rule < words_max; ++rule) {
      const Transition& more = other.transitions[from][rule];
      Transition& transition = transitions[from][rule];
      if (more.count > 0)
        transition = {more.from, more.to, more.rule, transition.count + more.count};
    }
  }
}

std::vector<Count> counts_of(const Counters& counters, const Reachable& reachable) {
  std::vector<Count> counts;
  const auto add = [&](const char* group, std::string_view name, std::uint64_t count,
                       std::uint64_t floor = 1) {
    counts.push_back({group, std::string(name), count, floor});
  };
  const auto add_words = [&](const char* group, std::span<const std::string_view> words,
                             const Counters::WordCounts& times) {
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (can_reach(words[i], reachable)) add(group, words[i], times.at(i));
    }
  };
  const bool compared = reachable.comparison != Comparison::none;

  add("cases", "traces", counters.traces, std::max<std::uint64_t>(reachable.traces, 1));
  if (compared) add("cases", "call-sequences", counters.call_sequences);
  if (reachable.codecs) add("cases", "strings", counters.strings);
  for (const Property property : all_of<Property>()) {
    if (!can_test(property, reachable)) continue;
    add("property", name_of(property), counters.tally.tested[index_of(property)],
        std::max(tests_least, reachable.traces / traces_per_test));
  }
  for (const Condition condition : all_of<Condition>()) {
    if (!is_reachable(condition, reachable.capabilities, reachable.unwanted)) continue;
    add("condition", name_of(condition), counters.tally.conditions[index_of(condition)]);
  }
  if (compared) {
    if (reachable.capabilities.active_load)
      add("condition", "ilupdate-to-ilend", counters.load_loops);
    add_words("rule", vocabulary().rules, counters.rules);
    for (const StateName state : all_of<StateName>()) {
      add("state", name_of(state), counters.states.at(index_of(state)));
    }
    add_words("refusal", vocabulary().refusals, counters.refusals);
    add_words("warning", vocabulary().warnings, counters.warnings);
  }
  if (reachable.codecs) add_words("parse-error", vocabulary().parse_errors, counters.parse_errors);
  return counts;
}

}  // namespace lsncheck

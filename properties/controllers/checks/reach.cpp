#include "controllers/checks/reach.hpp"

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

bool can_test(Property property, const Possibilities& possible) {
  if (codec_properties.contains(property)) return possible.codecs;
  if (property == Property::agreement) return possible.comparison != Comparison::none;
  if (property == Property::duplicates_flagged) {
    // Only a crash or an active load leaves the target holding what is yet to come.
    return possible.capabilities.flags_reprocessing &&
           (possible.capabilities.active_load || !possible.unwanted.contains(Ingredient::crash));
  }
  return invariants.contains(property);
}

bool can_reach(std::string_view word, const Possibilities& possible) {
  if (word.starts_with("load-")) return possible.capabilities.active_load;
  if (word == "cdc-start") return possible.capabilities.cdc_start;
  if (word == "reset") return possible.capabilities.reset;
  return word != "bad-state" || possible.unreadable_strings;
}

}  // namespace

void Reach::note_step(const Request& request, const Reply& reply) {
  const Vocabulary& words = vocabulary();
  const std::size_t rule = position(words.rules, reply.rule);
  ++rules.at(rule);
  if (reply.error) ++refusals.at(position(words.refusals, *reply.error));
  for (const std::string& warning : reply.warnings)
    ++warnings.at(position(words.warnings, warning));

  const std::optional<StateName> from = leading_name(request.state);
  if (!from || (reply.error && reply.state == request.state)) return;
  ++states.at(index_of(*from));
  Arrow& arrow = arrows.at(index_of(*from)).at(rule);
  if (arrow.count++ == 0)
    arrow = {*from, leading_name(reply.state).value(), words.rules.at(rule), 1};
}

void Reach::note_parse(const Parsed& parsed) {
  if (!parsed) ++parse_errors.at(position(vocabulary().parse_errors, parsed.error().kind));
}

void Reach::add(const Reach& other) {
  traces += other.traces;
  call_sequences += other.call_sequences;
  strings += other.strings;
  steps += other.steps;
  load_loops += other.load_loops;
  add_each(tally.tested, other.tally.tested);
  add_each(tally.conditions, other.tally.conditions);
  for (const auto counts :
       {&Reach::rules, &Reach::states, &Reach::refusals, &Reach::warnings, &Reach::parse_errors}) {
    add_each(this->*counts, other.*counts);
  }
  for (std::size_t from = 0; from < arrows.size(); ++from) {
    for (std::size_t rule = 0; rule < words_max; ++rule) {
      const Arrow& more = other.arrows[from][rule];
      Arrow& arrow = arrows[from][rule];
      if (more.count > 0) arrow = {more.from, more.to, more.rule, arrow.count + more.count};
    }
  }
}

std::vector<Count> counts_of(const Reach& reach, const Possibilities& possible) {
  std::vector<Count> counts;
  const auto add = [&](const char* group, std::string_view name, std::uint64_t count,
                       std::uint64_t floor = 1) {
    counts.push_back({group, std::string(name), count, floor});
  };
  const auto add_words = [&](const char* group, std::span<const std::string_view> words,
                             const Reach::WordCounts& times) {
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (can_reach(words[i], possible)) add(group, words[i], times.at(i));
    }
  };
  const bool compared = possible.comparison != Comparison::none;

  add("cases", "traces", reach.traces, std::max<std::uint64_t>(possible.traces, 1));
  if (compared) add("cases", "call-sequences", reach.call_sequences);
  if (possible.codecs) add("cases", "strings", reach.strings);
  for (const Property property : all_of<Property>()) {
    if (!can_test(property, possible)) continue;
    add("property", name_of(property), reach.tally.tested[index_of(property)],
        std::max(tests_least, possible.traces / traces_per_test));
  }
  for (const Condition condition : all_of<Condition>()) {
    if (!is_reachable(condition, possible.capabilities, possible.unwanted)) continue;
    add("condition", name_of(condition), reach.tally.conditions[index_of(condition)]);
  }
  if (compared) {
    if (possible.capabilities.active_load) add("condition", "ilupdate-to-ilend", reach.load_loops);
    add_words("rule", vocabulary().rules, reach.rules);
    for (const StateName state : all_of<StateName>()) {
      add("state", name_of(state), reach.states.at(index_of(state)));
    }
    add_words("refusal", vocabulary().refusals, reach.refusals);
    add_words("warning", vocabulary().warnings, reach.warnings);
  }
  if (possible.codecs) add_words("parse-error", vocabulary().parse_errors, reach.parse_errors);
  return counts;
}

}  // namespace lsncheck

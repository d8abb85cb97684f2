#include <fmt/core.h>

#include "diagnose/import/words.hpp"
#include "output.hpp"
#include "support/text.hpp"

namespace lsncheck::cli {
namespace {

using namespace diagnose;

std::string field(std::string_view label, std::string_view text) {
  return paragraph(fmt::format("  {:<10}", label), text);
}

std::string fields(std::string_view label, const std::vector<Remark>& remarks) {
  std::string text;
  for (const Remark& remark : remarks) text += field(label, remark.text);
  return text;
}

/// A caret lines up only on a line that does not wrap, so a long string shows the part round it.
std::string fault_text(const Explanation& explanation) {
  constexpr std::size_t reach = 150;
  const auto [kind, offset] = explanation.state.error();
  const std::size_t start = offset > reach ? offset - 60 : 0;
  const std::string before =
      (start > 0 ? "..." : "") + printable(explanation.input.substr(start, offset - start));
  const std::string_view after = explanation.input.substr(offset);
  const auto indent = static_cast<std::size_t>(std::ranges::count_if(before, starts_character));
  return fmt::format("{}{}{}\n{}^\n", before, printable(after.substr(0, reach)),
                     after.size() > reach ? "..." : "", std::string(indent, ' ')) +
         paragraph("  ", fmt::format("{} at offset {}: {}", name(kind), offset, explanation.cause));
}

std::string age_text(std::int64_t seconds) {
  const std::string length = duration_text(static_cast<Ticks>(std::abs(seconds)) * one_second);
  return length + (seconds < 0 ? " in the future" : " ago");
}

std::string range_text(const NextRange& range) {
  const std::string bounds = range.empty
                                 ? "empty"
                                 : fmt::format("{}..{}", hex(range.first),
                                               range.last ? hex(*range.last) : "the maximum LSN");
  return field(range.open ? "Open" : "Next",
               bounds + (range.reprocessing ? ", reprocessing" : ", not reprocessing"));
}

std::string operations_text(const Explanation& explanation) {
  std::string text = "\n  What each operation would do now:\n";
  for (const OperationEffect& effect : explanation.operations) {
    const cdcstate::Rule rule = effect.outcome.rule;
    text += fmt::format("    {:<22}{}\n", name(effect.operation), effect.summary);
    text += paragraph(std::string(28, ' '),
                      fmt::format("rule {}: {}", name(rule), evidence(rule).text));
  }
  return text;
}

}  // namespace

std::string explain_text(const Explained& explained) {
  const Explanation& explanation = explained.explanation;
  std::string text;
  if (!explained.file.empty()) {
    text += printable(fmt::format("{}:{}: {}", explained.file, explained.line,
                                  explained.name.empty() ? "(unnamed)" : explained.name)) +
            "\n";
  }
  if (!explanation.state)
    return text + fault_text(explanation) + fields("Warning", explanation.warnings);

  const cdcstate::State& state = *explanation.state;
  text += (explanation.canonical.empty() ? "(the empty string)"
                                         : printable(trimmed(explanation.input))) +
          "\n";
  text += field(name(state.name), explanation.meaning);
  if (explanation.age_seconds) {
    text += field("Written", fmt::format("{} UTC, {}", time_text(state.ts),
                                         age_text(*explanation.age_seconds)));
  }
  for (const Component& part : explanation.components) {
    text +=
        field(part.label, fmt::format("{}  {}  {}", hex(part.lsn), colon(part.lsn), part.meaning));
  }
  if (state.er) text += field("ER", *state.er);
  if (explanation.range) text += range_text(*explanation.range);
  text += fields("Next run", explanation.next_run) + fields("Advice", explanation.advice) +
          fields("Warning", explanation.warnings) + operations_text(explanation);
  if (!explanation.sql.empty()) text += "\n  To read the range:\n" + block(4, explanation.sql);
  return text;
}

}  // namespace lsncheck::cli

// Released keys stay for good. Every key is always present, and null where it does not apply.
#include "support/output/json.hpp"

#include <nlohmann/json.hpp>

#include "output.hpp"

namespace lsncheck::cli {
namespace {

using namespace diagnose;

template <typename Optional, typename Convert>
Json converted_or_null(const Optional& value, Convert convert) {
  return value ? Json(convert(*value)) : Json();
}

template <typename Values, typename Convert>
Json array_of(const Values& values, Convert convert) {
  Json array = Json::array();
  for (const auto& value : values) array.push_back(convert(value));
  return array;
}

Json lsn_json(cdcstate::Lsn lsn) { return hex(lsn); }

Json range_json(const cdcstate::Range& range) {
  return {{"from", hex(range.first)}, {"to", hex(range.last)}};
}

Json remark_json(const Remark& remark) { return {{"kind", remark.code}, {"message", remark.text}}; }

Json next_range_json(const NextRange& range) {
  return {{"from", range.empty ? Json() : lsn_json(range.first)},
          {"to", range.empty ? Json() : converted_or_null(range.last, lsn_json)},
          {"open", range.open},
          {"empty", range.empty},
          {"reprocessing", range.reprocessing}};
}

Json effect_json(const OperationEffect& effect) {
  return {{"operation", name(effect.operation)},
          {"state", name(effect.next)},
          {"string", or_null(effect.string)},
          {"refusal",
           converted_or_null(effect.outcome.refusal, [](auto refusal) { return name(refusal); })},
          {"summary", effect.summary},
          {"rule", name(effect.outcome.rule)},
          {"evidence", evidence(effect.outcome.rule).text}};
}

Json components_json(const Explanation& explanation) {
  Json parts = {{"cs", nullptr}, {"ce", nullptr}, {"ir_start", nullptr}, {"ir_end", nullptr}};
  for (const Component& part : explanation.components) {
    parts[std::string(part.key)] = {{"hex", hex(part.lsn)}, {"colon", colon(part.lsn)}};
  }
  parts["ts"] = explanation.age_seconds ? Json(time_text(explanation.state->ts)) : Json();
  parts["er"] = or_null(explanation.state->er);
  return parts;
}

Json explained_json(const Explained& explained) {
  const Explanation& explanation = explained.explanation;
  const auto& state = explanation.state;
  return {{"name", text_or_null(explained.name)},
          {"file", text_or_null(explained.file)},
          {"line", explained.file.empty() ? Json() : Json(explained.line)},
          {"input", explanation.input},
          {"error", state ? Json()
                          : Json{{"kind", name(state.error().kind)},
                                 {"offset", state.error().offset},
                                 {"message", explanation.cause}}},
          {"canonical", state ? Json(explanation.canonical) : Json()},
          {"state", state ? Json(name(state->name)) : Json()},
          {"meaning", text_or_null(explanation.meaning)},
          {"age_seconds", or_null(explanation.age_seconds)},
          {"components", state ? components_json(explanation) : Json()},
          {"range", converted_or_null(explanation.range, next_range_json)},
          {"sql", text_or_null(explanation.sql)},
          {"next_run", array_of(explanation.next_run, remark_json)},
          {"advice", array_of(explanation.advice, remark_json)},
          {"warnings", array_of(explanation.warnings, remark_json)},
          {"operations", array_of(explanation.operations, effect_json)}};
}

Json entry_json(const Entry& entry) {
  return {{"kind", name(entry.kind)},
          {"file", entry.file},
          {"line", entry.line},
          {"time", converted_or_null(entry.time, diagnose::time_text)},
          {"range", converted_or_null(entry.range, range_json)},
          {"message", entry.message},
          {"sql", text_or_null(entry.sql)}};
}

Json state_json(const StateAudit& state) {
  return {{"name", state.name},
          {"kind", state.is_run_log ? "run-log" : "states"},
          {"verdict", name_of(verdict_of(state))},
          {"values", state.values},
          {"runs", state.runs},
          {"loads", state.loads},
          {"last_state", text_or_null(state.last_state)},
          {"position", converted_or_null(state.position, lsn_json)},
          {"finding_count", state.findings.count},
          {"note_count", state.notes.count},
          {"findings", array_of(state.findings.listed, entry_json)},
          {"notes", array_of(state.notes.listed, entry_json)}};
}

Json file_json(const FileAudit& file) {
  const auto from_one = [](std::size_t column) { return column + 1; };
  return {{"file", file.file},
          {"rows", file.rows},
          {"order", name(file.order)},
          {"name_column", converted_or_null(file.name_column, from_one)},
          {"time_column", converted_or_null(file.time_column, from_one)}};
}

}  // namespace

std::string explain_json(std::span<const Explained> all) {
  return json_text(
      {{"command", "explain"}, {"version", 1}, {"states", array_of(all, explained_json)}});
}

std::string audit_json(const Audit& audit) {
  return json_text({{"command", "audit"},
                    {"version", 1},
                    {"verdict", name_of(audit.verdict())},
                    {"error", or_null(audit.error)},
                    {"finding_count", audit.findings},
                    {"note_count", audit.notes},
                    {"sampled", audit.sampled},
                    {"since", converted_or_null(audit.since, diagnose::time_text)},
                    {"caveats", audit.caveats},
                    {"files", array_of(audit.files, file_json)},
                    {"states", array_of(audit.states, state_json)}});
}

}  // namespace lsncheck::cli

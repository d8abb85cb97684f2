#include "report/matrix.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "support/output/json.hpp"
#include "support/text.hpp"

namespace lsncheck {
namespace {

struct Column {
  const char* key;
  const char* title;
  Detection MatrixRow::* result;
};

constexpr std::array<Column, 4> matrix_columns = {
    {{"rapidcheck", "RapidCheck", &MatrixRow::rapidcheck},
     {"explorer", "explorer", &MatrixRow::explorer},
     {"corpus", "corpus", &MatrixRow::corpus},
     {"libfuzzer", "libFuzzer", &MatrixRow::libfuzzer}}};

const char* judged_by(const MatrixRow& row) {
  return row.comparison == Comparison::exact ? "agreement" : "invariants";
}

std::string_view what_failed(const Detection& result) {
  return result.property ? name_of(*result.property) : result.report;
}

std::string cell_text(const Detection& result) {
  if (!result.ran) return "not run";
  if (!result.caught()) return "missed";
  return fmt::format("{} {}/{}", what_failed(result), result.cases, result.length);
}

Json cell_json(const Detection& result) {
  if (!result.caught()) return {{"ran", result.ran}, {"caught", false}};
  return {{"ran", true},
          {"caught", true},
          {"property", what_failed(result)},
          {"cases", result.cases},
          {"length", result.length}};
}

std::string trimmed(const std::string& line) {
  return line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
}

}  // namespace

std::string matrix_text(std::span<const MatrixRow> rows) {
  std::string line = fmt::format("{:25}{:12}", "fault", "judged by");
  for (const Column& column : matrix_columns) line += fmt::format("{:28}", column.title);
  std::string text = trimmed(line);
  Set<Fault> all;
  Set<Fault> survivors;
  Set<Fault> unrun;
  for (const MatrixRow& row : rows) {
    line = fmt::format("{:25}{:12}", all.contains(row.fault) ? "" : name_of(row.fault),
                       judged_by(row));
    for (const Column& column : matrix_columns)
      line += fmt::format("{:27} ", cell_text(row.*column.result));
    text += trimmed(line + (row.survived() ? "SURVIVED" : ""));
    all.insert(row.fault);
    if (row.survived()) survivors.insert(row.fault);
    if (std::ranges::none_of(matrix_columns,
                             [&](const Column& each) { return (row.*each.result).ran; })) {
      unrun.insert(row.fault);
    }
  }
  text += "\nEach cell: the property that failed first, cases until it did/length once shrunk.\n";
  if (const auto most = std::ranges::max_element(rows, {}, &MatrixRow::excess);
      most != rows.end() && most->excess) {
    text += fmt::format(
        "RapidCheck's are at most {} longer than the explorer's for the same property.\n",
        counted(*most->excess, "event"));
  }
  if (!unrun.empty()) text += "Left to the sanitized fuzz targets: " + unrun.joined() + ".\n";
  if (!survivors.empty()) return text + "FAIL: these faults survived: " + survivors.joined() + "\n";
  return text + fmt::format("{}: {} caught\n", entry_of(verdict_of(rows)).meaning,
                            counted(all.values().size() - unrun.values().size(), "fault"));
}

std::string matrix_json(const MatrixOptions& options, std::span<const MatrixRow> rows) {
  Json json = {{"command", "faults"},
               {"verdict", name_of(verdict_of(rows))},
               {"seed", options.seed},
               {"seeds", options.seeds},
               {"rows", Json::array()}};
  for (const MatrixRow& row : rows) {
    const FaultEntry& entry = entry_of(row.fault);
    Json item = {{"fault", entry.name},          {"kind", name_of(entry.kind)},
                 {"mistake", entry.meaning},     {"report", text_or_null(entry.report)},
                 {"judged_by", judged_by(row)},  {"survived", row.survived()},
                 {"excess", or_null(row.excess)}};
    for (const Column& column : matrix_columns) item[column.key] = cell_json(row.*column.result);
    json["rows"].push_back(item);
  }
  return json_text(json);
}

std::string fault_list_text(Set<Fault> faults) {
  std::string text;
  for (const Fault fault : faults.values()) {
    const FaultEntry& entry = entry_of(fault);
    text += fmt::format("{:25}{:13}{} ({})\n", entry.name, name_of(entry.kind), entry.meaning,
                        entry.report.empty() ? "synthetic" : entry.report);
  }
  return text;
}

}  // namespace lsncheck

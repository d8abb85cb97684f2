// Replays traces and fuzz inputs against the linked code.

#include <algorithm>

#include "adapter/parts.hpp"
#include "adapter/reporting.hpp"
#include "support/console.hpp"
#include "support/errors.hpp"

namespace lsncheck {
namespace {

constexpr std::string_view usage = R"(Usage: replay [PATH...]

Runs traces and fuzz inputs, in files or folders, against the code that is linked into this program.
With no PATH it runs the whole corpus. It exits with 0 if all holds, 1 on a finding, and 2 if it
cannot judge.
)";

bool ran_nothing(const Outcome& outcome) {
  return std::ranges::all_of(outcome.files,
                             [](const ReplayedFile& file) { return file.skipped.has_value(); });
}

int replay(const std::vector<std::string>& paths) {
  const std::vector<StoredCases> corpus = paths.empty() ? whole_corpus() : load_corpus(paths);
  std::vector<Outcome> outcomes;
  for (const Part part : supplied_parts()) outcomes.push_back(replay_part(part, corpus));
  // Chosen files may well be about one part only. The corpus must reach each.
  if (!paths.empty() && !std::ranges::all_of(outcomes, ran_nothing)) {
    std::erase_if(outcomes, ran_nothing);
  }
  Set<Verdict> results;
  for (const Outcome& outcome : outcomes) {
    print_output(save_and_report("replay", outcome));
    results.insert(outcome.verdict());
  }
  if (results.contains(Verdict::fail)) return 1;
  return results == Set{Verdict::pass} ? 0 : 2;
}

}  // namespace
}  // namespace lsncheck

int main(int argc, char** argv) try {
  using namespace lsncheck;
  const std::vector<std::string> paths(argv + 1, argv + argc);
  if (std::ranges::count(paths, "--help") > 0) {
    print_output(usage);
    return 0;
  }
  report_crashes();
  return replay(paths);
} catch (const std::exception& error) {
  lsncheck::print_error("replay: " + lsncheck::error_text(error) + "\n");
  return 2;
}

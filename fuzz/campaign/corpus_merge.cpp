#include "fuzz/campaign/corpus_merge.hpp"

#include <fmt/core.h>

#include "controllers/generators/fuzz_inputs.hpp"
#include "controllers/storage/corpus.hpp"
#include "fuzz/campaign/folder.hpp"
#include "fuzz/campaign/listing.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace lsncheck {
namespace {

namespace fs = std::filesystem;

bool is_named_by_hash(const fs::path& file) {
  const std::string name = file.filename();
  return name.size() == 40 && name.find_first_not_of("0123456789abcdef") == std::string::npos;
}

struct Change {
  std::vector<fs::path> added;  ///< In the staging folder.
  std::vector<fs::path> removed;
};

enum class Base : std::uint8_t { named_files, all_files };

/// Fills `staged` with those files of `kept`, and then with what adds coverage to them.
void stage(const Targets& targets, const std::string& target, const fs::path& kept, Base base,
           std::vector<fs::path> offers, const fs::path& staged) {
  create_directories(staged);
  for (const fs::path& file : entries_of(kept)) {
    if (base == Base::named_files && is_named_by_hash(file)) continue;
    if (is_regular_file(file)) copy_file(file, staged / file.filename());
  }
  // How often an edge was taken is worth telling apart while fuzzing, but multiplies the files.
  const std::vector<std::string> flags = {"-set_cover_merge=1", "-use_counters=0"};
  offers.insert(offers.begin(), staged);
  const Scratch failures;
  const auto run = targets.start(target, failures.path() / "", flags, offers);
  run->finish(0);

  // libFuzzer passes over an input that fails, which would drop the evidence without a word.
  if (const auto cause = cause_in(target, run->log())) {
    throw CannotJudge(fmt::format(
        "an input of {} fails ({}: {}), so nothing was merged; `fuzz --replay` on {} and on the "
        "campaigns' corpus folders names it",
        target, cause->kind, cause->detail, kept.string()));
  }
  if (!run->succeeded() || !run->log().contains("MERGE-OUTER: successful") ||
      entries_of(staged).empty()) {
    throw CannotJudge(fmt::format("fuzz_{} could not merge:\n{}", target, run->log()));
  }
}

Change difference(const fs::path& kept, const fs::path& staged) {
  Change change{entries_of(staged), entries_of(kept)};
  std::erase_if(change.added, [&](const fs::path& file) { return exists(kept / file.filename()); });
  std::erase_if(change.removed, [&](const fs::path& file) {
    return !is_named_by_hash(file) || exists(staged / file.filename());
  });
  return change;
}

Change plan(const Targets& targets, const std::string& target, const fs::path& kept,
            std::vector<fs::path> offers, const fs::path& staging) {
  // Many small sets have the same coverage, and libFuzzer may choose another each time.
  stage(targets, target, kept, Base::all_files, offers, staging / "news");
  if (difference(kept, staging / "news").added.empty()) return {};
  if (is_directory(kept)) offers.insert(offers.begin(), kept);
  stage(targets, target, kept, Base::named_files, offers, staging / "least");
  return difference(kept, staging / "least");
}

void require_room(CorpusPart total, const std::vector<Change>& changes) {
  for (const Change& change : changes) {
    total.files += change.added.size() - change.removed.size();
    for (const fs::path& file : change.added) total.bytes += file_size(file);
    for (const fs::path& file : change.removed) total.bytes -= file_size(file);
  }
  if (is_within_limits(total)) return;
  throw CannotJudge(fmt::format(
      "nothing was merged: the corpus would have {} and {}, and must stay under {} and {}",
      counted(total.files, "file"), counted(total.bytes, "byte"), grouped(corpus_files_limit),
      grouped(corpus_bytes_limit)));
}

}  // namespace

std::vector<MergedTarget> merge_corpus(const Targets& targets,
                                       std::span<const std::string> campaigns,
                                       const fs::path& corpus, const ShowProgress& show_progress) {
  const CorpusPart total = total_of(list_corpus(corpus));
  std::vector<fs::path> folders;
  for (const std::string& path : campaigns)
    std::ranges::copy(campaigns_at(path), back_inserter(folders));

  const Scratch staging;
  std::vector<MergedTarget> merged;
  std::vector<Change> changes;
  for (const std::string& name : target_names()) {
    std::vector<fs::path> offers;
    std::uint64_t offered = 0;
    for (const fs::path& folder : folders) {
      const std::size_t inputs = entries_of(campaign_corpus(folder, name)).size();
      if (inputs > 0) offers.push_back(campaign_corpus(folder, name));
      offered += inputs;
    }
    if (offers.empty()) continue;
    targets.require(name);
    show_progress(fmt::format("merging {} of {}", counted(offered, "input"), name));
    const Change& change =
        changes.emplace_back(plan(targets, name, corpus / name, offers, staging.path() / name));
    merged.push_back({name, offered, change.added.size(), change.removed.size()});
  }
  require_room(total, changes);

  // Additions come first, so that a merge that is cut short loses no coverage.
  for (std::size_t i = 0; i < changes.size(); ++i) {
    for (const fs::path& file : changes[i].added) {
      write_file(corpus / merged[i].name / file.filename(), read_file(file, replay_bytes_max));
    }
    for (const fs::path& file : changes[i].removed) fs::remove(file);
  }
  return merged;
}

}  // namespace lsncheck

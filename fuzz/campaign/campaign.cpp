#include "fuzz/campaign/campaign.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <list>
#include <thread>
#include <utility>

#include "controllers/generators/fuzz_inputs.hpp"
#include "controllers/storage/corpus.hpp"
#include "fuzz/campaign/listing.hpp"
#include "fuzz/campaign/triage.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/interrupt.hpp"

namespace lsncheck {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// Short enough that every target has had its turn early in a long campaign.
constexpr double slice_seconds_max = 120;
constexpr std::chrono::milliseconds tick{20};
constexpr std::chrono::seconds saving_interval{1};

/// A target that dies so soon, of a known cause, so often in a row will show nothing else.
constexpr double quick_repeat_seconds = 5;
constexpr unsigned quick_repeats_max = 3;

/// One process. Its `amount` is in the campaign's unit, executions or seconds.
struct Slice {
  TargetSummary& target;
  double amount;
  std::string failure_prefix;
  std::unique_ptr<TargetRun> run;
  Clock::time_point began = Clock::now();
  TargetTally counted;  ///< What of it has been added to the target's tally.
};

class Campaign {
 public:
  Campaign(const Targets& targets, const CampaignOptions& options, FuzzSummary& summary)
      : targets_(targets),
        options_(options),
        summary_(summary),
        folder_(summary.folder, summary.subject),
        triage_(targets, folder_, summary) {
    const std::string corpus = canonical(options.corpus);
    const bool other_corpus = std::exchange(folder_.state.corpus, corpus) != corpus;
    if (std::exchange(folder_.state.finished, false) || other_corpus) folder_.state.targets.clear();
    for (const std::string& name : options.targets) {
      TargetTally& tally = folder_.state.targets[name];
      // What an earlier build survived says nothing of this one.
      const TargetTally fresh{targets.build_of(name), targets.limits()};
      if (tally.build != fresh.build || tally.limits != fresh.limits) tally = fresh;
      summary.resumed = summary.resumed || tally.executions > 0;
      summary.targets.push_back({name, tally});
    }
  }

  void run() {
    triage_.take_stored();
    for (auto saved = Clock::now(); interrupts() == 0; std::this_thread::sleep_for(tick)) {
      slices_.remove_if([this](Slice& slice) { return follow(slice); });
      while (slices_.size() < options_.jobs && start_slice()) continue;
      update_summary();
      options_.show_progress(summary_);
      if (slices_.empty()) break;
      if (Clock::now() - saved < saving_interval) continue;
      save();
      saved = Clock::now();
    }
    slices_.clear();
    folder_.state.finished = interrupts() == 0;
    if (!folder_.state.finished)
      summary_.doubts.emplace_back("interrupted; the same command resumes");
    save();
    triage_.take_stored();
    if (folder_.state.finished) {
      // A failing input's bytes mean another case once the decoders change. Its trace does not.
      for (const fs::path& traces : {folder_.findings(), options_.corpus / "regressions"}) {
        triage_.try_traces_in(traces, options_.targets.front());
      }
    }
    update_summary();
  }

 private:
  double spent(const TargetTally& tally) const {
    return options_.runs ? static_cast<double>(tally.executions) : tally.seconds;
  }

  /// What each target is to spend.
  double share() const {
    if (options_.runs) return static_cast<double>(*options_.runs);
    return static_cast<double>(options_.seconds * options_.jobs) /
           static_cast<double>(summary_.targets.size());
  }

  /// What is neither spent nor given to a running slice.
  double left(const TargetSummary& target) const {
    double rest = target.given_up ? 0 : share() - spent(target.tally);
    for (const Slice& slice : slices_) {
      if (&slice.target == &target) rest -= std::max(0.0, slice.amount - spent(slice.counted));
    }
    return rest;
  }

  /// Equal slices, in a number that the jobs divide, so that all jobs end together.
  double slice_amount() const {
    const double each = share() / options_.jobs;
    return options_.runs ? std::ceil(each) : each / std::ceil(each / slice_seconds_max);
  }

  bool start_slice() {
    TargetSummary& target = *std::ranges::max_element(
        summary_.targets, {}, [this](const TargetSummary& each) { return left(each); });
    const double amount = std::min(left(target), slice_amount());
    if (amount < 1e-6) return false;

    const Shard shard = options_.shard.value_or(Shard{});
    const std::uint64_t number = folder_.state.slices++;
    save();  // Before it starts, so that no seed is used twice however we end.
    // libFuzzer writes into the first folder alone.
    std::vector<fs::path> folders = {campaign_corpus(folder_.path(), target.name)};
    create_directories(folders.front());
    std::vector<std::string> flags = {
        fmt::format("-seed={}", engine_seed(options_.seed, shard.number_at(number)))};
    if (options_.runs) flags.push_back(fmt::format("-runs={:.0f}", amount));
    for (const fs::path& seeds : {options_.corpus, options_.corpus / "regressions"}) {
      if (is_directory(seeds / target.name)) folders.push_back(seeds / target.name);
    }
    const std::string prefix = triage_.failure_prefix(target.name, number);
    slices_.push_back(
        {target, amount, prefix, targets_.start(target.name, prefix, flags, folders)});
    return true;
  }

  /// True once the slice is over, and dealt with.
  bool follow(Slice& slice) {
    const bool ended = slice.run->follow({});
    const StatusLine& status = slice.run->status();
    const double seconds = Seconds(Clock::now() - slice.began).count();
    TargetTally& tally = slice.target.tally;
    tally.seconds += seconds - std::exchange(slice.counted.seconds, seconds);
    tally.executions +=
        status.executions - std::exchange(slice.counted.executions, status.executions);
    if (status.fuzzing && status.features >= tally.features) {
      tally.edges = status.edges;
      tally.features = status.features;
      tally.inputs = status.inputs;
    }
    if (ended) {
      conclude(slice);
    } else if (!options_.runs && status.fuzzing && seconds >= slice.amount) {
      slice.run->ask_to_stop();
    }
    return ended;
  }

  void conclude(const Slice& slice) {
    const std::string& name = slice.target.name;
    const TargetRun& run = *slice.run;
    unsigned& quick_repeats = quick_repeats_[name];
    for (const fs::path& input : entries_of(absolute(folder_.failures(name)))) {
      if (!input.string().starts_with(slice.failure_prefix)) continue;
      const bool is_new = triage_.take_fresh(name, input, run.log());
      const bool soon = !run.status().fuzzing || slice.counted.seconds < quick_repeat_seconds;
      quick_repeats = !is_new && soon ? quick_repeats + 1 : 0;
      slice.target.given_up = slice.target.given_up || quick_repeats >= quick_repeats_max;
      return;
    }
    quick_repeats = 0;
    // A batch system signals every process of a job, the targets too.
    if ((run.succeeded() && run.status().fuzzing) || interrupts() > 0) return;
    const fs::path log = folder_.logs() / (name + ".log");
    write_file(log, run.log());
    throw CannotJudge(fmt::format("fuzz_{} {}, and left no failing input; see {}", name,
                                  run.ending(), log.string()));
  }

  void update_summary() {
    summary_.share_done = 0;
    for (TargetSummary& target : summary_.targets) {
      target.causes = triage_.causes_met_by(target.name);
      target.running =
          std::ranges::any_of(slices_, [&](const Slice& each) { return &each.target == &target; });
      const double done = target.given_up ? 1 : std::min(1.0, spent(target.tally) / share());
      summary_.share_done += done / static_cast<double>(summary_.targets.size());
    }
  }

  void save() {
    for (const TargetSummary& each : summary_.targets)
      folder_.state.targets[each.name] = each.tally;
    folder_.save();
  }

  const Targets& targets_;
  const CampaignOptions& options_;
  FuzzSummary& summary_;
  CampaignFolder folder_;
  Triage triage_;
  std::list<Slice> slices_;
  std::map<std::string, unsigned> quick_repeats_;
};

/// The folders of a corpus that a campaign reads.
std::vector<std::string> corpus_folders() {
  std::vector<std::string> names = target_names();
  names.emplace_back("regressions");
  return names;
}

/// An empty folder is accepted. One that holds only what no target would read is a mistake.
void require_corpus(const fs::path& corpus) {
  if (!is_directory(corpus)) throw CannotJudge(corpus.string() + ": no such folder");
  const std::vector<std::string> names = corpus_folders();
  if (entries_of(corpus).empty() || std::ranges::any_of(names, [&](const std::string& name) {
        return is_directory(corpus / name);
      })) {
    return;
  }
  throw CannotJudge(
      fmt::format("{}: a corpus keeps its files in folders named {}, and this has none",
                  corpus.string(), fmt::join(names, ", ")));
}

/// Differs between corpora whose files differ, wherever each of them lies.
std::size_t digest_of(const fs::path& path) {
  std::string parts = is_regular_file(path) ? read_file(path, replay_bytes_max) : "";
  for (const fs::path& entry : entries_of(path)) {
    parts += fmt::format("{} {:x}\n", entry.filename().string(), digest_of(entry));
  }
  return std::hash<std::string>{}(parts);
}

std::string corpus_digest(const fs::path& corpus) {
  std::string parts;
  for (const std::string& name : corpus_folders())
    parts += fmt::format("{:x} ", digest_of(corpus / name));
  return fmt::format("{:016x}", std::hash<std::string>{}(parts));
}

std::string plan_of(const Targets& targets, const CampaignOptions& options) {
  const std::optional<Fault>& fault = targets.options().fault;
  return fmt::format("fuzz {} --seed {} --timeout {}s --memory {} {}{}",
                     fmt::join(options.targets, " "), options.seed,
                     targets.options().timeout_seconds, targets.options().memory_megabytes,
                     options.runs ? fmt::format("--runs {}", *options.runs)
                                  : fmt::format("--time {}s", options.seconds),
                     fault ? fmt::format(" --fault {}", name_of(*fault)) : "");
}

}  // namespace

FuzzSummary run_campaign(const Targets& targets, const CampaignOptions& options) {
  FuzzSummary summary{
      {.seed = options.seed, .shard = options.shard, .plan = plan_of(targets, options)},
      options.out};
  if (const auto& shard = options.shard) {
    summary.folder = options.out / fmt::format("shard-{}-of-{}", shard->index, shard->count);
  }
  try {
    for (const std::string& name : options.targets) targets.require(name);
    require_corpus(options.corpus);
    if (options.shard) summary.plan += " on the corpus " + corpus_digest(options.corpus);
    summary.subject = targets.subject();
    Campaign(targets, options, summary).run();
  } catch (const std::runtime_error& error) {
    summary.doubts.push_back(error_text(error));
    for (TargetSummary& target : summary.targets) target.running = false;
  }
  summary.count_executions();
  return summary;
}

}  // namespace lsncheck

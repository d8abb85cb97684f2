#include "fuzz/feedback.hpp"

#include <algorithm>

#include "subjects/builtin.hpp"

namespace lsncheck {
namespace {

// libFuzzer clears this section before each input, and reads it afterwards. The last row is for a
// reply that names no rule of the model's.
[[gnu::used, gnu::section("__libfuzzer_extra_counters")]] alignas(64) std::uint8_t
    pairs_seen[Reach::words_max + 1][64];
static_assert(count_of<Condition> <= sizeof(pairs_seen[0]));

/// Stands between the world and the subject, to see the tally as it is at each step.
class Watcher final : public Subject {
 public:
  Watcher(std::shared_ptr<Subject> subject, const Tally& tally)
      : subject_(std::move(subject)), tally_(tally) {}

  std::string name() const override { return subject_->name(); }
  Capabilities capabilities() const override { return subject_->capabilities(); }

  void step(const Request& request, Reply& reply) override {
    note_pairs();
    subject_->step(request, reply);
    const auto& rules = vocabulary().rules;
    rule_ = static_cast<std::size_t>(std::ranges::find(rules, reply.rule) - rules.begin());
  }

  /// Pairs the latest rule with each condition that has been noted since it was taken.
  void note_pairs() {
    for (std::size_t i = 0; i < count_of<Condition>; ++i) {
      if (tally_.conditions[i] != earlier_.conditions[i]) pairs_seen[rule_][i] = 1;
    }
    earlier_ = tally_;
  }

 private:
  std::shared_ptr<Subject> subject_;
  const Tally& tally_;
  Tally earlier_;
  std::size_t rule_ = Reach::words_max;
};

}  // namespace

Verdict judge_with_feedback(const Trace& trace, Lineup lineup) {
  Reach reach;
  const auto watcher = std::make_shared<Watcher>(lineup.subject, reach.tally);
  lineup.subject = watcher;
  Verdict verdict = judge(trace, lineup, reach);
  watcher->note_pairs();
  return verdict;
}

}  // namespace lsncheck

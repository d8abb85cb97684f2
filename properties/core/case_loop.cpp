#include "core/case_loop.hpp"

#include <atomic>
#include <mutex>
#include <thread>
#include <vector>

#include "support/errors.hpp"
#include "support/interrupt.hpp"

namespace lsncheck {
namespace {

class Jobs {
 public:
  Jobs(const CaseLoop& loop, const StartJob& start_job) : loop_(loop), start_job_(start_job) {}

  std::optional<std::string> run() {
    std::vector<std::jthread> threads;
    stop_on_error([&] {
      for (unsigned job = 1; job < loop_.jobs; ++job) {
        threads.emplace_back([this, job] { stop_on_error([&] { run_job(job); }); });
      }
      run_job(0);
    });
    threads.clear();
    return error_;
  }

 private:
  template <typename Work>
  void stop_on_error(Work work) {
    try {
      work();
    } catch (const std::exception& error) {
      stopped_ = true;
      const std::scoped_lock lock(error_mutex_);
      if (!error_) error_ = error_text(error);
    }
  }

  void run_job(unsigned job) {
    const RunBlock run_block = start_job_(job);
    while (!stopped_ && interrupts() == 0) {
      const std::vector<std::uint64_t> numbers = take_block();
      if (numbers.empty()) return;
      if (!run_block(numbers)) stopped_ = true;
    }
  }

  std::vector<std::uint64_t> take_block() {
    std::vector<std::uint64_t> numbers;
    for (std::uint64_t place = taken_.fetch_add(loop_.block_size);
         numbers.size() < loop_.block_size && loop_.shard.number_at(place) < loop_.cases; ++place) {
      numbers.push_back(loop_.shard.number_at(place));
    }
    return numbers;
  }

  const CaseLoop& loop_;
  const StartJob& start_job_;
  std::atomic<std::uint64_t> taken_ = 0;
  std::atomic<bool> stopped_ = false;
  std::mutex error_mutex_;
  std::optional<std::string> error_;
};

}  // namespace

std::optional<std::string> run_cases(const CaseLoop& loop, const StartJob& start_job) {
  assert_that(loop.shard.is_valid() && loop.jobs > 0 && loop.block_size > 0,
              "a loop has a valid shard, a job and a size of block");
  return Jobs(loop, start_job).run();
}

}  // namespace lsncheck

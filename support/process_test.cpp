#include "support/process.hpp"

#include <gtest/gtest.h>

#include <csignal>
#include <filesystem>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/scratch.hpp"

namespace lsncheck {
namespace {

constexpr std::chrono::minutes ample{1};

TEST(Process, PassesMoreThanAPipeHoldsEachWay) {
  Process process({"sh", "-c", "head -c 300000; echo $WORD >&2; exit 3"}, {{"WORD", "a b"}});
  process.input.assign(300'000, 'x');
  EXPECT_EQ(process.wait(ample), "exited with status 3");
  EXPECT_EQ(process.output.size(), 300'000U);
  EXPECT_EQ(process.errors, "a b\n");
}

TEST(Process, TakesASignal) {
  Process process({"sleep", "600"});
  process.signal(SIGTERM);
  EXPECT_EQ(process.wait(ample), "was ended by signal 15 (Terminated)");
}

TEST(Process, TakesAlongADescendantThatLeftItsGroup) {
  std::string folder;
  {
    Process process({"sh", "-c", "setsid sh -c 'echo $$; exec sleep 600' &"});
    while (!process.output.ends_with('\n')) process.transfer(ample);
    folder = "/proc/" + std::to_string(std::stoi(process.output));
    EXPECT_EQ(process.wait(ample), "exited with status 0");
    EXPECT_TRUE(std::filesystem::exists(folder));
  }
  EXPECT_FALSE(std::filesystem::exists(folder));
}

TEST(Process, NamesWhatCannotStart) { EXPECT_THROW(Process({"/dev/null"}), CannotJudge); }

TEST(Scratch, AnAbandonedFolderGoesAndALiveOneStays) {
  const Scratch live;
  const std::filesystem::path abandoned = live.path().string() + "-abandoned";
  write_file(abandoned / ".locked", "");
  const Scratch next;
  EXPECT_TRUE(exists(live.path()));
  EXPECT_FALSE(exists(abandoned));
}

}  // namespace
}  // namespace lsncheck

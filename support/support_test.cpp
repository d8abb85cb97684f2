#include <gtest/gtest.h>

#include <filesystem>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace lsncheck {
namespace {

using namespace std::string_view_literals;

TEST(Text, AByteOrderMarkNamesTheEncoding) {
  EXPECT_EQ(decode_text("\xEF\xBB\xBFk\xC3\xA9"), "k\xC3\xA9");
  EXPECT_EQ(decode_text("\xFF\xFEk\0\xE9\0"sv), "k\xC3\xA9");
  EXPECT_EQ(decode_text("\xFE\xFF\0k\0\xE9"sv), "k\xC3\xA9");
  EXPECT_EQ(decode_text("k\xE9"), "k\xEF\xBF\xBD");
  EXPECT_EQ(decode_text(""), "");
  EXPECT_EQ(decode_text({}), "");
  EXPECT_EQ(decode_text("\xFF\xFE"), "");
}

TEST(Text, OnlyPrintableCharactersAreShownAsTheyAre) {
  EXPECT_EQ(printable("k\xC3\xA9 \x1B[2J\n\xFF\xC2\x9B"), "k\xC3\xA9 \\x1B[2J\\x0A\\xFF\\xC2\\x9B");
}

TEST(Text, ShellWordsStayWords) {
  const std::vector<std::string> words = {"a/b.py", "", "it's $HOME"};
  EXPECT_EQ(shell_line(words), R"(a/b.py '' 'it'\''s $HOME')");
}

TEST(Text, NumbersAreGrouped) {
  EXPECT_EQ(counted(1, "step"), "1 step");
  EXPECT_EQ(counted(12'003'040, "step"), "12,003,040 steps");
}

TEST(Errors, AMessageIsOneLineAndItsDetailsKeepTheirs) {
  EXPECT_EQ(error_text(CannotJudge("a\nb", "c\n\x1B")), "a\\x0Ab\nc\n\\x1B");
  EXPECT_EQ(error_text(std::runtime_error("a\nb")), "a\\x0Ab");
  EXPECT_TRUE(error_text(std::bad_alloc()).starts_with("out of memory"));
}

TEST(Files, WritesFoldersAndReadsUpToTheLimit) {
  const std::string folder = testing::TempDir() + "lsncheck-files-" + std::to_string(getpid());
  write_file(folder + "/a/b", "one\0two"sv);
  EXPECT_EQ(read_file(folder + "/a/b", 7), "one\0two"sv);
  EXPECT_THROW(read_file(folder + "/a/b", 6), CannotJudge);
  EXPECT_THROW(read_file(folder + "/a", 7), CannotJudge);
  EXPECT_THROW(write_file(folder + "/a/b/c", ""), CannotJudge);
  std::filesystem::remove_all(folder);
}

}  // namespace
}  // namespace lsncheck

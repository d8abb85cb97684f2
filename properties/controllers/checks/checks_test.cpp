#include <gtest/gtest.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

#include "controllers/checks/judge.hpp"
#include "controllers/subjects/builtin.hpp"
#include "controllers/subjects/spelling.hpp"
#include "controllers/trace/text_form.hpp"

namespace lsncheck {
namespace {

Trace trace_of(const std::string& body) { return read_trace("lsncheck-trace 1\n" + body).value(); }

std::string violated(const std::string& body, const Subjects& subjects) {
  Counters counters;
  Set<Property> properties;
  const CaseResult result = judge(trace_of(body), subjects, counters);
  for (const Violation& violation : result.violations) properties.insert(violation.property);
  return properties.joined(" ");
}

/// Each shape of string that the machine writes.
std::vector<std::string> canonical_shapes() {
  using enum StateName;
  const Lsn a = parse_lsn("0123456789ABCDEF09AF").value();
  const Lsn b = parse_lsn("FEDCBA9876543210F0A9").value();
  const Time leap_day = parse_time("2000-02-29T23:59:59.1234567").value();
  const std::nullopt_t none = std::nullopt;
  return {spell({ilstart, none, none, a, none, leap_day}),
          spell({ilend, none, none, a, b, leap_day}),
          spell({ilend, b, none, a, b, time_max}),
          spell({ilupdate, a, b, b, a, leap_day}),
          spell({tfend, a, none, none, none, 0}),
          spell({tfstart, a, b, none, none, leap_day}),
          spell({tfredo, b, a, none, none, time_max}),
          spell({error, a, none, none, none, leap_day, "a/b"})};
}

TEST(EveryPath, AgreesWithTheModelOnEverySubstitutionOfOneByte) {
  const Subjects library = library_subjects();
  const auto model = model_codec();
  std::size_t accepted = 0;
  for (const std::string& shape : canonical_shapes()) {
    for (std::size_t at = 0; at < shape.size(); ++at) {
      std::string text = shape;
      for (int byte = 0; byte < 256; ++byte) {
        text[at] = static_cast<char>(byte);
        const Parsed expected = model->parse(text);
        accepted += expected ? 1 : 0;
        for (const auto& codec : library.codecs) {
          ASSERT_TRUE(codec->parse(text) == expected) << codec->name() << ": " << text;
        }
      }
    }
  }
  EXPECT_GT(accepted, 5'000U);
}

TEST(EveryPath, AgreesWithTheModelOnEveryPrefixAtEitherEdgeOfAPage) {
  const auto size = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  void* pages = mmap(nullptr, 3 * size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  ASSERT_NE(pages, MAP_FAILED);
  char* page = static_cast<char*>(pages) + size;
  ASSERT_EQ(mprotect(page, size, PROT_READ | PROT_WRITE), 0);
  const Subjects library = library_subjects();
  for (const std::string& shape : canonical_shapes()) {
    for (std::size_t length = 0; length <= shape.size(); ++length) {
      for (char* start : {page, page + size - length}) {
        const std::string_view text(start, shape.copy(start, length));
        for (const auto& codec : library.codecs) {
          ASSERT_TRUE(codec->parse(text) == model_codec()->parse(text))
              << codec->name() << ": " << text;
        }
      }
    }
  }
  munmap(pages, 3 * size);
}

TEST(CodecProperties, EachCanFail) {
  const auto with = [](Fault fault, const std::string& line) {
    return violated(line, fault_subjects(fault));
  };
  const std::string tail = "/TS/2026-03-01T08:00:00";
  EXPECT_EQ(with(Fault::hex_accepts_g, "parse \"TFEND/CS/G" + tail + "\""), "codec-agreement");
  EXPECT_EQ(with(Fault::ts_optional, "parse \"TFEND/CS/12" + tail + "\""), "safe-prefix");
  EXPECT_EQ(with(Fault::er_left_open, "parse \"ERROR" + tail + "/ER/x //\""),
            "codec-agreement round-trip canonical-form");
  EXPECT_EQ(violated(R"(parse "junk" as "junk")", library_subjects()), "canonical-form");
}

TEST(Agreement, AnotherCodePathIsComparedToo) {
  Subjects subjects = library_subjects();
  subjects.code_paths.push_back(fault_subjects(Fault::redo_unflagged).subject);
  EXPECT_EQ(violated("reset\nheartbeat\nopen", subjects), "");
  EXPECT_EQ(violated("reset\nheartbeat\nopen\ncrash", subjects), "agreement");
}

TEST(Agreement, ConformanceLeavesOutWarningsAndSpelling) {
  const std::string gap =
      R"(call GetProcessingRange "TFEND/CS/1/TS/639079488000000000" log=9 max=9 min=5)";
  const std::string stray =
      R"(call MarkProcessedRange "TFEND/CS/1/TS/639079488000000000" log=9 max=9 min=5)";
  EXPECT_EQ(violated(gap, fault_subjects(Fault::gap_warning_dropped)), "agreement");
  EXPECT_EQ(violated(gap, fault_subjects(Fault::gap_warning_dropped, Comparison::conform)), "");
  EXPECT_EQ(violated(stray, fault_subjects(Fault::er_left_open, Comparison::conform)), "");
  for (const Fault fault : {Fault::error_drops_position, Fault::unexpected_accepted}) {
    EXPECT_EQ(violated(stray, fault_subjects(fault, Comparison::conform)), "agreement");
  }
}

TEST(Expectations, FailWhenWrongOrSkipped) {
  const std::string opened = "reset\nheartbeat\nopen\n";
  EXPECT_EQ(violated(opened + "expect state tfstart\nexpect range 11..11", library_subjects()), "");
  for (const char* wrong :
       {"state TFEND", "range 11..12", "range 11..11 reprocessing", "no-range", "refusal"}) {
    EXPECT_EQ(violated(opened + "expect " + wrong, library_subjects()), "expectation") << wrong;
  }
  EXPECT_EQ(violated("open\nexpect no-range", library_subjects()), "expectation");
}

TEST(Counters, EveryWordHasACounter) {
  EXPECT_LE(vocabulary().rules.size(), Counters::words_max);
  const std::vector<Count> counts = counts_of({}, {{}, Comparison::exact, true, true});
  EXPECT_EQ(std::ranges::count(counts, "rule", &Count::group), 15);
  EXPECT_TRUE(
      std::ranges::all_of(counts, [](const Count& each) { return each.count < each.floor; }));
}

}  // namespace
}  // namespace lsncheck

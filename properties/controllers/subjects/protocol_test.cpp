#include "controllers/subjects/protocol.hpp"

#include <gtest/gtest.h>

#include <sstream>

#include "controllers/subjects/builtin.hpp"
#include "controllers/subjects/server.hpp"

namespace lsncheck {
namespace {

constexpr Operation open = Operation::get_processing_range;

TEST(Protocol, ARequestSurvivesTheWire) {
  const Request request{Operation::mark_processed_range,
                        "a\"\n\xC3\xA9",
                        {lsn_max, std::nullopt, 1, 0},
                        std::nullopt,
                        Range{{2, 3}, true}};
  const std::string line = encode_request(request);
  EXPECT_EQ(line, R"({"op":"MarkProcessedRange","state":"a\"\n\u00e9",)"
                  R"("log_lsn":"0xFFFFFFFFFFFFFFFFFFFF","max_lsn":null,)"
                  R"("min_lsn":"0x00000000000000000001","now":"0001-01-01T00:00:00.0000000",)"
                  R"("range":{"from":"0x00000000000000000002","to":"0x00000000000000000003",)"
                  R"("reprocessing":true}})");
  EXPECT_EQ(encode_request(std::get<ReceivedRequest>(decode_request(line).value()).view()), line);
}

TEST(Protocol, NullUnknownAndInapplicableKeysAreIgnored) {
  const auto reply =
      decode_reply(R"({"state":"s","error":null,"x":[1],"range":{"from":"2a","to":"0X2B"}})"
                   "\r",
                   open);
  EXPECT_EQ(reply.value(), (Reply{"s", Range{{0x2A, 0x2B}, false}}));
  EXPECT_EQ(decode_reply(R"({"state":"s","range":7})", Operation::mark_processed_range).value(),
            Reply{"s"});
}

TEST(Protocol, ABadReplyIsNamed) {
  const std::pair<std::string, std::string> cases[] = {
      {"[]", "not a JSON object"},
      {"starting up", "not JSON"},
      {"{\"state\":\"\xFF\"}", "ill-formed UTF-8"},
      {std::string("{\"state\":\"\"}\0x", 14), "NUL"},
      {R"({"state":"","x":1e999})", "not JSON"},
      {std::string(100'000, '['), "nested more than 32 deep"},
      {R"({"range":null})", R"("state" is missing)"},
      {R"({"state":5})", R"("state" must be a string)"},
      {R"({"state":"","range":{"from":"0xG","to":"1"}})", R"("from" is "0xG", not an LSN)"},
      {R"({"state":"","range":{"from":"1"}})", R"("to" is missing)"},
      {R"({"state":")" + std::string(state_bytes_max + 1, 'x') + "\"}", "longer than 65536"},
  };
  for (const auto& [line, cause] : cases) {
    const auto reply = decode_reply(line, open);
    ASSERT_FALSE(reply) << cause;
    EXPECT_TRUE(reply.error().contains(cause)) << reply.error();
  }
}

TEST(Protocol, AGreetingMustMakeSense) {
  const std::string head = R"({"protocol":1,"operations":["GetProcessingRange")";
  EXPECT_EQ(decode_greeting(head + R"(,"MarkProcessedRange"]})").value(),
            (Capabilities{false, false, false, false}));
  EXPECT_EQ(decode_greeting(encode_greeting({})).value(), Capabilities{});
  EXPECT_FALSE(decode_greeting(head + "]}"));
  EXPECT_FALSE(decode_greeting(head + R"(,"MarkProcessedRange","MarkInitialLoadEnd"]})"));
  EXPECT_FALSE(decode_greeting(head + R"(,"MarkProcessedRange","MarkCDCStart"]})"));
  EXPECT_FALSE(decode_greeting(R"({"protocol":2})"));
}

TEST(Server, AnswersEveryLineAndGoesOnAfterABadOne) {
  std::istringstream input(
      std::string(3 * line_bytes_max, 'x') + "\n{}\n" +
      R"({"op":"MarkCdcStart","state":"","log_lsn":"2a","min_lsn":"1","now":"2026-03-01 08:00:00"})");
  std::ostringstream output;
  EXPECT_TRUE(serve_protocol(*library_subject(), input, output));
  EXPECT_EQ(output.str(),
            R"({"error":"bad-request","message":"the line is longer than 1048576 bytes"}
{"error":"bad-request","message":"\"op\" is missing"}
{"state":"TFEND/CS/0x0000000000000000002A/TS/2026-03-01T08:00:00.0000000/","rule":"cdc-start"}
)");
}

}  // namespace
}  // namespace lsncheck

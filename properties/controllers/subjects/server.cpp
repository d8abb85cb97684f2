#include "controllers/subjects/server.hpp"

#include <istream>
#include <limits>
#include <ostream>

#include "controllers/subjects/protocol.hpp"

namespace lsncheck {

std::string answer_line(Subject& subject, std::string_view line) {
  const auto message = decode_request(line);
  if (!message) return encode_bad_request(message.error());
  const auto* request = std::get_if<ReceivedRequest>(&*message);
  if (request == nullptr) return encode_greeting(subject.capabilities());
  Reply reply;
  subject.step(request->view(), reply);
  return encode_reply(reply, request->call.operation);
}

bool serve_protocol(Subject& subject, std::istream& input, std::ostream& output) {
  // One byte over the limit is enough for a line to be refused, and getline adds a NUL.
  std::string buffer(line_bytes_max + 2, '\0');
  while (output && input.peek() != std::istream::traits_type::eof()) {
    input.getline(buffer.data(), static_cast<std::streamsize>(buffer.size()));
    const bool took_newline = input.good();
    const auto size = static_cast<std::size_t>(input.gcount()) - (took_newline ? 1 : 0);
    if (input.rdstate() == std::ios::failbit) {
      input.clear();
      input.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
    }
    output << answer_line(subject, {buffer.data(), size}) << '\n' << std::flush;
  }
  return output && !input.bad();
}

}  // namespace lsncheck

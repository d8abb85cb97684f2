// A subject, offered over the controller protocol.
#pragma once

#include <iosfwd>
#include <string>
#include <string_view>

#include "controllers/world/subject.hpp"

namespace lsncheck {

/// The answer to one line, whatever it holds.
std::string answer_line(Subject& subject, std::string_view line);

/// Answers line by line until the input ends, in bounded memory. False if a stream failed.
bool serve_protocol(Subject& subject, std::istream& input, std::ostream& output);

}  // namespace lsncheck

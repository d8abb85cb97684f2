#include "support/output/junit.hpp"

#include <algorithm>
#include <array>
#include <pugixml.hpp>
#include <sstream>

#include "support/text.hpp"

namespace lsncheck {

std::string junit_text(const std::string& suite, std::span<const JunitCase> cases) {
  using enum JunitCase::Status;
  constexpr std::array element_names = {"", "failure", "error", "skipped"};
  const auto count = [&](JunitCase::Status result) {
    return std::ranges::count(cases, result, &JunitCase::result);
  };

  pugi::xml_document document;
  pugi::xml_node root = document.append_child("testsuites").append_child("testsuite");
  root.append_attribute("name") = printable(suite).c_str();
  root.append_attribute("tests") = cases.size();
  root.append_attribute("failures") = count(failure);
  root.append_attribute("errors") = count(error);
  root.append_attribute("skipped") = count(skipped);
  for (const JunitCase& test : cases) {
    pugi::xml_node node = root.append_child("testcase");
    node.append_attribute("classname") = printable(suite).c_str();
    node.append_attribute("name") = printable(test.name).c_str();
    if (test.result == passed) continue;
    pugi::xml_node result = node.append_child(element_names.at(static_cast<unsigned>(test.result)));
    result.append_attribute("message") = printable(test.message).c_str();
    result.text() = printable_lines(test.details).c_str();
  }
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace lsncheck

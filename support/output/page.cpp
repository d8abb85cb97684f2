#include "support/output/page.hpp"

#include <kainjow/mustache.hpp>
#include <nlohmann/json.hpp>

#include "page_mustache.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace lsncheck {
namespace {

namespace mustache = kainjow::mustache;

mustache::data to_data(const Json& value) {
  if (value.is_object()) {
    mustache::data object;
    for (const auto& [key, member] : value.items()) object.set(key, to_data(member));
    return object;
  }
  if (value.is_array()) {
    mustache::data list{mustache::data::type::list};
    for (const Json& element : value) list.push_back(to_data(element));
    return list;
  }
  if (value.is_string()) return printable_lines(value.get<std::string>());
  if (value.is_number()) return value.dump();
  return value == true;
}

}  // namespace

std::string render_page(std::string_view body_template, const Json& data) {
  assert_that(data.contains("title"), "a page has a title");
  mustache::data context = to_data(data);
  context.set("body", mustache::partial([&] { return std::string(body_template); }));
  mustache::mustache page{std::string(page_mustache)};
  std::string html = page.render(context);
  assert_that(page.is_valid(), "a page's template is well formed: " + page.error_message());
  return html;
}

}  // namespace lsncheck

// One self-contained HTML page: no script, no network use, and every value escaped.
#pragma once

#include <string>
#include <string_view>

#include "support/output/json.hpp"

namespace lsncheck {

/// Renders a Mustache template inside page.mustache, which holds the head and the shared styles.
/// `data` needs a "title". Numbers become text; null and false skip a section.
std::string render_page(std::string_view body_template, const Json& data);

}  // namespace lsncheck

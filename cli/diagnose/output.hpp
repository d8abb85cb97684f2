// The forms in which explain and audit give their results. Each makes users' text safe for itself.
#pragma once

#include <span>
#include <string>

#include "diagnose/audit/audit.hpp"
#include "diagnose/explain/explain.hpp"

namespace lsncheck::cli {

/// An explanation, and where its string came from.
struct Explained {
  diagnose::Explanation explanation;
  std::string_view name;
  std::string_view file;  ///< Empty for a string on the command line.
  std::uint32_t line = 0;
};

std::string explain_text(const Explained& explained);
std::string explain_json(std::span<const Explained> all);

std::string audit_text(const diagnose::Audit& audit);
std::string audit_json(const diagnose::Audit& audit);
std::string audit_junit(const diagnose::Audit& audit);
std::string audit_page(const diagnose::Audit& audit);

/// Sentences that the text and the page share. They are not yet safe to show.
std::string summary_of(const diagnose::StateAudit& state);
std::string summary_of(const diagnose::FileAudit& file);
std::string summary_of(const diagnose::Audit& audit);

/// Breaks a sentence into lines that fit a terminal. `head` starts the first, and sets the indent.
std::string paragraph(std::string_view head, std::string_view text);
/// Indents lines that must not be broken, such as SQL.
std::string block(std::size_t indent, std::string_view lines);

}  // namespace lsncheck::cli

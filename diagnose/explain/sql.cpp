#include "diagnose/explain/sql.hpp"

#include <fmt/core.h>

#include "diagnose/import/lsn_text.hpp"
#include "diagnose/import/words.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace lsncheck::diagnose {
namespace {

/// For the inside of [] or '', where the closing character stands for itself when doubled.
std::string escaped(std::string_view instance, char closing) {
  if (instance.empty()) return "<capture_instance>";
  std::string text;
  for (const char byte : instance) text.append(byte == closing ? 2 : 1, byte);
  return text;
}

}  // namespace

void check_capture_instance(std::string_view instance) {
  if (instance.empty() || std::ranges::count_if(instance, starts_character) > 100 ||
      printable(instance) != instance) {
    throw CannotJudge("expected a name of 1 to 100 printable characters, such as dbo_orders");
  }
}

std::string read_changes_sql(std::string_view instance, bool net, cdcstate::Lsn first,
                             std::optional<cdcstate::Lsn> last) {
  // The function raises error 313 for an empty range, hence the IF.
  return fmt::format(
      "DECLARE @from_lsn binary(10) = {};\n"
      "DECLARE @to_lsn binary(10) = {};\n"
      "IF @from_lsn <= @to_lsn\n"
      "  SELECT * FROM cdc.[fn_cdc_get_{}_changes_{}](@from_lsn, @to_lsn, N'all');",
      hex(first), last ? hex(*last) : "sys.fn_cdc_get_max_lsn()", net ? "net" : "all",
      escaped(instance, ']'));
}

std::string count_changes_sql(std::string_view instance, const cdcstate::Range& range) {
  // The change table answers for what is left of a range, where the function would raise error 313.
  // Operation 3 is the image before an update, which would count it twice.
  return fmt::format(
      "SELECT COUNT_BIG(*) AS skipped_rows,\n"
      "  IIF(sys.fn_cdc_get_min_lsn(N'{0}') > {2}, 1, 0) AS partly_cleaned_up\n"
      "FROM cdc.[{1}_CT]\n"
      "WHERE __$start_lsn BETWEEN {2} AND {3} AND __$operation <> 3;",
      escaped(instance, '\''), escaped(instance, ']'), hex(range.first), hex(range.last));
}

}  // namespace lsncheck::diagnose

#include "options.hpp"

#include <chrono>
#include <filesystem>

#include "diagnose/explain/sql.hpp"
#include "support/files.hpp"

namespace lsncheck::cli {

using namespace diagnose;

void add_capture_instance(Command command, std::string& instance) {
  command.option("--capture-instance", "NAME", "For the T-SQL, as in dbo_orders",
                 [&instance](const std::string& text) {
                   check_capture_instance(text);
                   instance = text;
                 });
}

void add_state_columns(Command command, ColumnChoices& choices) {
  command.text("--state-column", "COLUMN", choices.state,
               "The state string: a header, or a number from 1");
  command.text("--name-column", "COLUMN", choices.name, "The state's name, or none");
}

Ticks clock_now() {
  using Tick = std::chrono::duration<Ticks, std::ratio<1, one_second>>;
  return unix_epoch +
         std::chrono::duration_cast<Tick>(std::chrono::system_clock::now().time_since_epoch())
             .count();
}

Ticks time_argument(const std::string& text) {
  const std::optional<Ticks> time = read_time(text, DateOrder::month_first);
  if (!time || time != read_time(text, DateOrder::day_first)) {
    throw CannotJudge("expected a time such as 2026-03-01 or 2026-03-01T08:00:00");
  }
  return *time;
}

Export open_export(const std::string& path, const ColumnChoices& choices) {
  // read_file would find this out too, but only after reading up to the limit.
  std::error_code no_size;
  if (std::filesystem::file_size(path, no_size) > file_bytes_max && !no_size) {
    throw CannotJudge(path + ": larger than the limit of " + std::to_string(file_bytes_max >> 20) +
                      " MiB; export it without padding, or in parts");
  }
  return read_export(path == "-" ? "(standard input)" : path, read_file(path, file_bytes_max),
                     choices);
}

}  // namespace lsncheck::cli

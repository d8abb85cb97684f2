// What check, explore and replay have in common: choosing a subject and a world, and reporting.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "command.hpp"
#include "controllers/engines/outcome.hpp"

namespace lsncheck::cli {

class Judging {
 public:
  /// Adds the shared options. An engine that `searches` makes its own cases, and saves findings.
  void add_options(Command& command, const std::string& name, bool searches);

  bool is_outside() const { return !controller_.empty(); }
  bool conforms() const { return conform_; }
  bool prints_json() const { return json_; }

  /// Runs an engine, saves its findings, writes each report asked for and gives the exit status.
  Exit run(const std::function<Outcome(const Setting&)>& engine) const;

 private:
  MakeSubjects subjects_maker() const;
  std::string replay_command(const std::string& file) const;
  void save_findings(Outcome& outcome) const;

  static constexpr std::uint64_t usual_timeout = 10;

  std::string program_;
  std::string name_;
  Setting setting_;
  std::vector<std::string> controller_;
  std::optional<Fault> fault_;
  bool conform_ = false;
  std::uint64_t timeout_ = usual_timeout;
  bool json_ = false;
  WriteReport write_junit_;
  WriteReport write_page_;
  std::optional<std::string> findings_;
};

}  // namespace lsncheck::cli

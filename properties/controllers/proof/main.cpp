#include "controllers/proof/command.hpp"
#include "support/console.hpp"
#include "support/errors.hpp"

int main(int argc, char** argv) {
  using namespace lsncheck;
  prepare_console();
  try {
    const proof::Report report = proof::run_command({argv + 1, argv + argc});
    print_output(report.text);
    if (output_error() != 0) throw CannotJudge("cannot write to standard output");
    return static_cast<int>(report.status);
  } catch (const std::exception& error) {
    print_error("prove: " + error_text(error) + "\n");
    return static_cast<int>(proof::Status::cannot_judge);
  }
}

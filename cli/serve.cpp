#include <iostream>

#include "commands.hpp"
#include "controllers/subjects/builtin.hpp"
#include "controllers/subjects/server.hpp"

namespace lsncheck::cli {

void add_serve(Command program) {
  Command serve = program.subcommand(
      "serve", "Answer the controller protocol on standard input and output, with cdcstate",
      "lsncheck check --conform -- lsncheck serve");
  serve.on_run([] {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    if (!serve_protocol(*library_subject(), std::cin, std::cout)) {
      throw CannotJudge("cannot read standard input, or write standard output");
    }
    return Exit::holds;
  });
}

}  // namespace lsncheck::cli

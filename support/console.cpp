#include "support/console.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>

namespace lsncheck {
namespace {

int first_output_error = 0;

bool write_and_flush(std::FILE* stream, std::string_view text) {
  return (text.empty() || std::fwrite(text.data(), text.size(), 1, stream) == 1) &&
         std::fflush(stream) == 0;
}

}  // namespace

void prepare_console() {
  std::signal(SIGPIPE, SIG_IGN);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // Opened the wrong way round, so that using it still fails.
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

void print_output(std::string_view text) {
  if (!write_and_flush(stdout, text) && first_output_error == 0) first_output_error = errno;
}

int output_error() { return first_output_error; }

void print_error(std::string_view text) { write_and_flush(stderr, text); }

}  // namespace lsncheck

// The example behind an adapter in C++, which departs from it as the environment's VARY says. One
// build so serves many tests.
#include <lsncheck/adapter.h>

#include <csignal>
#include <cstdlib>
#include <cstring>
#include <stdexcept>

extern "C" {
#include "controller.h"
}

namespace {

bool varies(const char* word) {
  static const char* const words = std::getenv("VARY");
  return words != nullptr && std::strstr(words, word) != nullptr;
}

bool parse(lsncheck_text text, lsncheck_state* state, lsncheck_parse_error* error) {
  if (varies("over-read") && text.size == 0) {
    const volatile char first = text.data[0];
    static_cast<void>(first);
  }
  const bool readable = controller_parse(text, state, error);
  if (varies("own-words")) *error = {"unreadable", 0};
  if (varies("no-time") && readable && state->name == LSNCHECK_TFREDO) state->ts = -1;
  return readable || varies("lenient");
}

void step(const lsncheck_request* request, lsncheck_reply* reply, char* buffer) {
  if (varies("no-load") && request->operation < LSNCHECK_MARK_CDC_START) std::abort();
  controller_step(request, reply, buffer);
  if (varies("own-words")) {
    reply->rule = reply->warnings[0] = nullptr;
    if (reply->refusal != nullptr) reply->refusal = "no";
  }
  if (!reply->range.reprocessing) return;
  if (varies("unflagged")) reply->range.reprocessing = false;
  if (varies("half-range")) reply->range.to.present = false;
  if (varies("exit")) std::exit(0);
  if (varies("throw")) throw std::runtime_error("planted");
  for (volatile bool looping = varies("loop"); looping;) continue;
  if (varies("signal")) std::raise(SIGSEGV);
}

}  // namespace

void lsncheck_describe(lsncheck_adapter* adapter) {
  const lsncheck_comparison comparison = varies("conform") ? LSNCHECK_CONFORM : LSNCHECK_EXACT;
  if (!varies("no-codec")) adapter->codec = {comparison, parse, controller_format};
  if (!varies("no-machine")) adapter->machine = {comparison, LSNCHECK_SSIS_OPERATIONS, step};
  if (varies("no-comparison")) adapter->machine.comparison = {};
  unsigned& operations = adapter->machine.operations;
  if (varies("no-mark")) operations -= LSNCHECK_MARK_PROCESSED_RANGE;
  if (varies("half-load") || varies("no-load")) operations -= LSNCHECK_MARK_INITIAL_LOAD_START;
  if (varies("no-load")) operations -= LSNCHECK_MARK_INITIAL_LOAD_END;
}

#include <stdio.h>
#include <string.h>

#include "controller.h"

static bool is_below(struct lsncheck_lsn left, struct lsncheck_lsn right) {
  return memcmp(left.bytes, right.bytes, LSNCHECK_LSN_SIZE) < 0;
}

static struct lsncheck_lsn later(struct lsncheck_lsn left, struct lsncheck_lsn right) {
  return is_below(left, right) ? right : left;
}

/// Adds 1 or -1, and stops at either end.
static struct lsncheck_lsn moved(struct lsncheck_lsn lsn, int by) {
  struct lsncheck_lsn result = lsn;
  for (int i = LSNCHECK_LSN_SIZE - 1; i >= 0; --i) {
    const int sum = lsn.bytes[i] + by;
    result.bytes[i] = (uint8_t)sum;
    if (sum >= 0 && sum <= UINT8_MAX) return result;
  }
  return lsn;
}

// Each function below that takes a state changes it, and gives the rule applied, or null if the
// operation comes out of turn. A refusal is left in the reply.

static const char* restart(const struct lsncheck_request* request, struct lsncheck_state* state,
                           struct lsncheck_reply* reply) {
  if (request->operation == LSNCHECK_MARK_INITIAL_LOAD_START) {
    *state = (struct lsncheck_state){.name = LSNCHECK_ILSTART, .ir_start = request->log};
    return "load-start";
  }
  *state = (struct lsncheck_state){.name = LSNCHECK_TFEND};
  if (request->operation == LSNCHECK_MARK_CDC_START) {
    state->cs = request->lsn.present ? request->lsn : request->log;
    return "cdc-start";
  }
  state->cs = request->max;
  if (!request->max.present || is_below(request->max, request->min)) reply->refusal = "no-max-lsn";
  return "reset";
}

static const char* end_load(const struct lsncheck_request* request, struct lsncheck_state* state) {
  const bool started = state->name == LSNCHECK_ILSTART;
  if (!started && state->name != LSNCHECK_INITIAL) return NULL;
  const struct lsncheck_lsn start = started ? state->ir_start : moved(request->min, -1);
  *state = (struct lsncheck_state){
      .name = LSNCHECK_ILEND, .ir_start = start, .ir_end = moved(request->log, 1)};
  return started ? "load-end" : "load-end-only";
}

static const char* open_range(const struct lsncheck_request* request, struct lsncheck_state* state,
                              struct lsncheck_reply* reply) {
  const enum lsncheck_state_name from = state->name;
  const bool loading = from == LSNCHECK_ILEND || from == LSNCHECK_ILUPDATE;
  const bool redo =
      from == LSNCHECK_ILUPDATE || from == LSNCHECK_TFSTART || from == LSNCHECK_TFREDO;
  if (!loading && !redo && from != LSNCHECK_TFEND) return NULL;
  static const char* const rules[2][2] = {{"feed-open", "feed-redo"},
                                          {"update-open", "update-redo"}};
  if (!redo && !request->max.present) {
    reply->refusal = "no-max-lsn";
    return rules[loading][redo];
  }

  if (!state->cs.present) state->cs = state->ir_start;
  if (!redo) state->ce = later(state->cs, request->max);
  if (from == LSNCHECK_ILEND && !state->ir_end.present) state->ir_end = moved(request->log, 1);
  if (!loading) state->ir_start.present = state->ir_end.present = false;
  state->name = loading ? LSNCHECK_ILUPDATE : redo ? LSNCHECK_TFREDO : LSNCHECK_TFSTART;

  const char** warning = reply->warnings;
  if (redo) *warning++ = "unfinished-run";
  if (is_below(state->cs, state->ce)) {
    reply->range = (struct lsncheck_range){moved(state->cs, 1), state->ce, loading || redo};
    if (is_below(reply->range.from, request->min)) *warning++ = "retention-gap";
  }
  if (is_below(request->log, state->cs)) *warning = "ahead-of-log";
  return rules[loading][redo];
}

static const char* close_range(struct lsncheck_state* state) {
  const bool loading = state->name == LSNCHECK_ILUPDATE;
  if (!loading && state->name != LSNCHECK_TFSTART && state->name != LSNCHECK_TFREDO) return NULL;
  const struct lsncheck_lsn processed = later(state->cs, state->ce);
  if (loading && (!state->ir_end.present || is_below(processed, state->ir_end))) {
    state->name = LSNCHECK_ILEND;
    state->cs = processed;
    state->ce.present = false;
    return "update-partial";
  }
  *state = (struct lsncheck_state){.name = LSNCHECK_TFEND, .cs = processed};
  return loading ? "update-done" : "feed-done";
}

static const char* carry_on(const struct lsncheck_request* request, struct lsncheck_state* state,
                            struct lsncheck_reply* reply) {
  struct lsncheck_parse_error error;
  if (!controller_parse(request->state, state, &error)) return reply->refusal = "bad-state";
  if (state->name == LSNCHECK_ERROR) {
    reply->refusal = "unexpected-operation";
    return "stay-error";
  }
  state->er.data = NULL;
  if (request->operation == LSNCHECK_MARK_INITIAL_LOAD_END) return end_load(request, state);
  if (request->operation == LSNCHECK_MARK_PROCESSED_RANGE) return close_range(state);
  return open_range(request, state, reply);
}

static const char* name_of(enum lsncheck_operation operation) {
  if (operation == LSNCHECK_MARK_INITIAL_LOAD_END) return "MarkInitialLoadEnd";
  return operation == LSNCHECK_GET_PROCESSING_RANGE ? "GetProcessingRange" : "MarkProcessedRange";
}

void controller_step(const struct lsncheck_request* request, struct lsncheck_reply* reply,
                     char* buffer) {
  const unsigned restarts =
      LSNCHECK_MARK_INITIAL_LOAD_START | LSNCHECK_MARK_CDC_START | LSNCHECK_RESET_CDC_STATE;
  struct lsncheck_state state;
  reply->rule = (request->operation & restarts) != 0 ? restart(request, &state, reply)
                                                     : carry_on(request, &state, reply);
  if (reply->refusal != NULL) {
    reply->state = request->state;
    return;
  }
  char reason[64];
  if (reply->rule == NULL) {
    sprintf(reason, "%s is not allowed in %s", name_of(request->operation),
            controller_state_names[state.name]);
    state.name = LSNCHECK_ERROR;
    state.er = (struct lsncheck_text){reason, strlen(reason)};
    reply->rule = "unexpected";
    reply->refusal = "unexpected-operation";
  }
  state.ts = request->now;
  reply->state = controller_format(&state, buffer);
}

#include <stdio.h>
#include <string.h>

#include "controller.h"

enum { TEXT_SIZE_MAX = 1024, ER_SIZE_MAX = 768, TICKS_PER_SECOND = 10000000, DAY = 86400 };
static const int64_t ticks_max = 3155378975999999999;
static const char hex_digits[] = "0123456789ABCDEF";

const char* const controller_state_names[] = {"INITIAL", "ILSTART", "ILEND",  "ILUPDATE",
                                              "TFEND",   "TFSTART", "TFREDO", "ERROR"};

// The calendar

static int64_t days_before(int64_t year, int64_t month) {
  static const int in_common_year[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};
  const int64_t leap_years_to = month > 2 ? year : year - 1;
  return (year - 1) * 365 + leap_years_to / 4 - leap_years_to / 100 + leap_years_to / 400 +
         in_common_year[month - 1];
}

// Reading

/// The token at `at` runs to `stop`, which is the next slash or `end`.
struct cursor {
  const char* at;
  const char* stop;
  const char* end;
};

static void move_to(struct cursor* cursor, const char* at) {
  cursor->at = cursor->stop = at;
  while (cursor->stop != cursor->end && *cursor->stop != '/') ++cursor->stop;
}

static bool advance(struct cursor* cursor) {
  move_to(cursor, cursor->stop == cursor->end ? cursor->end : cursor->stop + 1);
  return true;
}

static int upper(char c) { return c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c; }
static bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }

static bool take_word(struct cursor* cursor, const char* word) {
  if ((size_t)(cursor->stop - cursor->at) != strlen(word)) return false;
  for (size_t i = 0; word[i] != '\0'; ++i) {
    if (upper(cursor->at[i]) != word[i]) return false;
  }
  return advance(cursor);
}

static bool take_lsn(struct cursor* cursor, struct lsncheck_lsn* lsn) {
  const char* first = cursor->at;
  if (cursor->stop - first >= 2 && first[0] == '0' && upper(first[1]) == 'X') first += 2;
  const ptrdiff_t count = cursor->stop - first;
  if (count < 1 || count > 20) return false;
  struct lsncheck_lsn value = {.present = true};
  for (ptrdiff_t i = 0; i < count; ++i) {
    const char* digit = strchr(hex_digits, upper(cursor->stop[-1 - i]));
    if (digit == NULL || *digit == '\0') return false;
    value.bytes[9 - i / 2] |= (uint8_t)((digit - hex_digits) << (i % 2 * 4));
  }
  *lsn = value;
  return advance(cursor);
}

/// The value of `count` digits, or -1 if they are not digits or it is outside `least` to `most`.
static int64_t number(const char* digits, ptrdiff_t count, int64_t least, int64_t most) {
  uint64_t value = 0;
  for (ptrdiff_t i = 0; i < count; ++i) {
    if (digits[i] < '0' || digits[i] > '9') return -1;
    value = value * 10 + (uint64_t)(digits[i] - '0');
  }
  return value >= (uint64_t)least && value <= (uint64_t)most ? (int64_t)value : -1;
}

/// Ticks, or -1 if the text is no time.
static int64_t read_time(const char* text, ptrdiff_t size) {
  if (size < 18) return -1;
  if (text[4] != '-') return size <= 19 ? number(text, size, 0, ticks_max) : -1;
  if (upper(text[size - 1]) == 'Z') --size;
  if (size != 19 && (size < 21 || size > 27 || text[19] != '.')) return -1;
  if (text[7] != '-' || text[13] != ':' || text[16] != ':') return -1;
  if (upper(text[10]) != 'T' && text[10] != ' ') return -1;

  const int64_t year = number(text, 4, 1, 9999);
  const int64_t month = number(text + 5, 2, 1, 12);
  if (year < 0 || month < 0) return -1;
  const int64_t days = days_before(year, month);
  const int64_t day = number(text + 8, 2, 1, days_before(year, month + 1) - days);
  const int64_t hour = number(text + 11, 2, 0, 23);
  const int64_t minute = number(text + 14, 2, 0, 59);
  const int64_t second = number(text + 17, 2, 0, 59);
  char decimals[] = "0000000";
  for (ptrdiff_t i = 20; i < size; ++i) decimals[i - 20] = text[i];
  const int64_t fraction = number(decimals, 7, 0, TICKS_PER_SECOND - 1);
  if (day < 0 || hour < 0 || minute < 0 || second < 0 || fraction < 0) return -1;
  return ((days + day - 1) * DAY + hour * 3600 + minute * 60 + second) * TICKS_PER_SECOND +
         fraction;
}

static bool is_complete(const struct lsncheck_state* state) {
  const enum lsncheck_state_name name = state->name;
  const bool loading = name >= LSNCHECK_ILSTART && name <= LSNCHECK_ILUPDATE;
  const bool open =
      name == LSNCHECK_ILUPDATE || name == LSNCHECK_TFSTART || name == LSNCHECK_TFREDO;
  if (loading && !state->ir_start.present) return false;
  if (open && !state->ce.present) return false;
  return state->cs.present || !(open || name == LSNCHECK_TFEND);
}

/// Gives the kind of fault, with the cursor left on it, or null.
static const char* read_state(struct cursor* cursor, struct lsncheck_state* state) {
  state->name = LSNCHECK_ILSTART;
  while (!take_word(cursor, controller_state_names[state->name])) {
    if (state->name == LSNCHECK_ERROR) return "unknown-state";
    ++state->name;
  }
  if (take_word(cursor, "CS") && !take_lsn(cursor, &state->cs)) return "bad-lsn";
  if (take_word(cursor, "CE") && !take_lsn(cursor, &state->ce)) return "bad-lsn";
  if (take_word(cursor, "IR")) {
    if (!take_lsn(cursor, &state->ir_start)) return "bad-lsn";
    if (!take_word(cursor, "") && !take_lsn(cursor, &state->ir_end)) return "bad-lsn";
  }

  if (cursor->at == cursor->end) return "missing-component";
  if (!take_word(cursor, "TS")) return "unexpected-component";
  state->ts = read_time(cursor->at, cursor->stop - cursor->at);
  if (state->ts < 0) return "bad-timestamp";
  advance(cursor);

  if (cursor->at != cursor->end) {
    if (cursor->stop == cursor->end || !take_word(cursor, "ER")) return "unexpected-component";
    size_t size = (size_t)(cursor->end - cursor->at);
    if (size > 0 && cursor->end[-1] == '/') --size;
    state->er = (struct lsncheck_text){cursor->at, size};
    move_to(cursor, size > ER_SIZE_MAX ? cursor->at + ER_SIZE_MAX : cursor->end);
    if (size > ER_SIZE_MAX) return "too-long";
  }
  return is_complete(state) ? NULL : "missing-component";
}

bool controller_parse(struct lsncheck_text text, struct lsncheck_state* state,
                      struct lsncheck_parse_error* error) {
  *state = (struct lsncheck_state){.name = LSNCHECK_INITIAL};
  if (text.size > TEXT_SIZE_MAX) {
    *error = (struct lsncheck_parse_error){"too-long", TEXT_SIZE_MAX};
    return false;
  }
  struct cursor cursor = {.at = text.data, .end = text.data + text.size};
  while (cursor.at != cursor.end && is_blank(*cursor.at)) ++cursor.at;
  if (cursor.at == cursor.end) return true;
  while (is_blank(cursor.end[-1])) --cursor.end;
  move_to(&cursor, cursor.at);
  error->kind = read_state(&cursor, state);
  error->offset = (size_t)(cursor.at - text.data);
  return error->kind == NULL;
}

// Writing

static char* put_lsn(char* out, const char* tag, struct lsncheck_lsn lsn) {
  if (!lsn.present) return out;
  out += sprintf(out, "%s0x", tag);
  for (int i = 0; i < LSNCHECK_LSN_SIZE; ++i) {
    *out++ = hex_digits[lsn.bytes[i] >> 4];
    *out++ = hex_digits[lsn.bytes[i] & 15];
  }
  return out;
}

static char* put_time(char* out, int64_t ticks) {
  const int64_t days = ticks / TICKS_PER_SECOND / DAY;
  const int seconds = (int)(ticks / TICKS_PER_SECOND % DAY);
  int year = (int)(days / 366) + 1;
  while (days_before(year + 1, 1) <= days) ++year;
  int month = 12;
  while (month > 1 && days_before(year, month) > days) --month;
  return out + sprintf(out, "/TS/%04d-%02d-%02dT%02d:%02d:%02d.%07d/", year, month,
                       (int)(days - days_before(year, month)) + 1, seconds / 3600,
                       seconds / 60 % 60, seconds % 60, (int)(ticks % TICKS_PER_SECOND));
}

struct lsncheck_text controller_format(const struct lsncheck_state* state, char* buffer) {
  if (state->name == LSNCHECK_INITIAL) return (struct lsncheck_text){buffer, 0};
  char* out = buffer + sprintf(buffer, "%s", controller_state_names[state->name]);
  out = put_lsn(out, "/CS/", state->cs);
  out = put_lsn(out, "/CE/", state->ce);
  out = put_lsn(out, "/IR/", state->ir_start);
  if (state->ir_start.present) *out++ = '/';
  out = put_lsn(out, "", state->ir_end);
  out = put_time(out, state->ts);
  if (state->er.data != NULL) {
    out += sprintf(out, "ER/");
    memcpy(out, state->er.data, state->er.size);
    out += state->er.size;
    *out++ = '/';
  }
  return (struct lsncheck_text){buffer, (size_t)(out - buffer)};
}

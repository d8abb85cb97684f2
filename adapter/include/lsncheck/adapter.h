// Puts your own C or C++ codec, machine, or both, under lsncheck. Define lsncheck_describe(), and
// give your sources to the CMake function lsncheck_add_tests. The header is C99 and C++11.
//
// - One thread calls your functions, and each answer must follow from the arguments alone.
// - Whatever you are to fill in starts as all zeros.
// - What you are given lasts until you return. What you give back is copied before the next call,
//   and may point into your arguments, into the buffer or into storage of your own.
// - Crashing, throwing, exiting and looping are failures.
//
// Later releases may add enumerators, and trailing members for which zero means what happens
// today. None will be removed, reordered or renumbered.
#ifndef LSNCHECK_ADAPTER_H
#define LSNCHECK_ADAPTER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Values

enum {
  LSNCHECK_LSN_SIZE = 10,
  LSNCHECK_BUFFER_SIZE = 1024,  ///< Room for any canonical string, and for a NUL after it.
  LSNCHECK_WARNINGS_MAX = 8
};

/// SQL Server's binary(10), most significant byte first, or NULL.
struct lsncheck_lsn {
  bool present;
  uint8_t bytes[LSNCHECK_LSN_SIZE];
};

/// Any bytes, NUL among them, with no NUL at the end. In text that you are given `data` is never
/// null, and the allocation ends where the text does.
struct lsncheck_text {
  const char* data;
  size_t size;
};

/// How closely your code must follow the model. Zero is neither, so that the choice is made.
enum lsncheck_comparison {
  /// It refuses what the model refuses, in any words. A codec gives the model's states and strings.
  /// A machine gives the model's range and flag, and its state but for spelling, TS and ER's text.
  LSNCHECK_CONFORM = 1,
  /// Every member of every answer is the model's, byte for byte.
  LSNCHECK_EXACT = 2
};

// The codec

enum lsncheck_state_name {
  LSNCHECK_INITIAL = 0,  ///< The empty string. Every other member of its state is zero.
  LSNCHECK_ILSTART = 1,
  LSNCHECK_ILEND = 2,
  LSNCHECK_ILUPDATE = 3,
  LSNCHECK_TFEND = 4,
  LSNCHECK_TFSTART = 5,
  LSNCHECK_TFREDO = 6,
  LSNCHECK_ERROR = 7
};

/// A state string taken apart, tag by tag.
struct lsncheck_state {
  enum lsncheck_state_name name;
  struct lsncheck_lsn cs;
  struct lsncheck_lsn ce;
  struct lsncheck_lsn ir_start;
  struct lsncheck_lsn ir_end;  ///< Only beside `ir_start`.
  int64_t ts;                  ///< UTC, in units of 100 ns since 0001-01-01, up to the year 9999.
  struct lsncheck_text er;     ///< Absent if `data` is null; it may be present and empty.
};

/// Why a string is unreadable. Compared only under LSNCHECK_EXACT.
struct lsncheck_parse_error {
  const char* kind;  ///< Such as "bad-lsn".
  size_t offset;     ///< In bytes from the start of the text.
};

struct lsncheck_codec {
  enum lsncheck_comparison comparison;
  /// Fills in `state` and returns true, or fills in `error` and returns false.
  bool (*parse)(struct lsncheck_text text, struct lsncheck_state* state,
                struct lsncheck_parse_error* error);
  /// Returns the canonical string of a state that `parse` could give. `buffer` has
  /// LSNCHECK_BUFFER_SIZE bytes, which are yours to use.
  struct lsncheck_text (*format)(const struct lsncheck_state* state, char* buffer);
};

// The machine

/// One bit each, so that they can be joined with `|`.
enum lsncheck_operation {
  LSNCHECK_MARK_INITIAL_LOAD_START = 1,
  LSNCHECK_MARK_INITIAL_LOAD_END = 2,
  LSNCHECK_MARK_CDC_START = 4,
  LSNCHECK_RESET_CDC_STATE = 8,
  LSNCHECK_GET_PROCESSING_RANGE = 16,
  LSNCHECK_MARK_PROCESSED_RANGE = 32
};

/// The six above, also in releases that add more.
#define LSNCHECK_SSIS_OPERATIONS 63u

/// The LSNs to read, both ends included. There are none if neither end is present.
struct lsncheck_range {
  struct lsncheck_lsn from;
  struct lsncheck_lsn to;
  bool reprocessing;  ///< The target may already hold some of these changes.
};

struct lsncheck_request {
  enum lsncheck_operation operation;
  struct lsncheck_text state;  ///< The stored string, which is empty at first.
  struct lsncheck_lsn log;     ///< Where the transaction log ends. Always present.
  struct lsncheck_lsn max;     ///< sys.fn_cdc_get_max_lsn.
  struct lsncheck_lsn min;     ///< sys.fn_cdc_get_min_lsn. Always present.
  int64_t now;                 ///< In the units of `ts`.
  struct lsncheck_lsn lsn;     ///< MarkCdcStart only: the snapshot's LSN, if there is one.
};

struct lsncheck_reply {
  struct lsncheck_text state;   ///< The string to store, after a refusal too.
  struct lsncheck_range range;  ///< GetProcessingRange only.
  const char* refusal;          ///< Such as "no-max-lsn". Null on success.
  /// Such as "retention-gap", up to the first null. Compared only under LSNCHECK_EXACT.
  const char* warnings[LSNCHECK_WARNINGS_MAX];
  const char* rule;  ///< Such as "feed-open". Compared only under LSNCHECK_EXACT.
};

struct lsncheck_machine {
  enum lsncheck_comparison comparison;
  /// The operations on offer; no other is asked for. GetProcessingRange and MarkProcessedRange are
  /// needed, the two marks of an initial load go together, and LSNCHECK_EXACT needs all six.
  unsigned operations;
  /// Applies one operation. `buffer` has LSNCHECK_BUFFER_SIZE bytes, which are yours to use.
  void (*step)(const struct lsncheck_request* request, struct lsncheck_reply* reply, char* buffer);
};

// What you define

/// Leave a part that you do not have as zeros.
struct lsncheck_adapter {
  struct lsncheck_codec codec;
  struct lsncheck_machine machine;
};

/// Says what you supply. It is called once, before anything else.
///
///     void lsncheck_describe(struct lsncheck_adapter* adapter) {
///       adapter->machine.comparison = LSNCHECK_CONFORM;
///       adapter->machine.operations = LSNCHECK_SSIS_OPERATIONS;
///       adapter->machine.step = my_step;
///     }
void lsncheck_describe(struct lsncheck_adapter* adapter);

#ifdef __cplusplus
}
#endif

#endif

// The state string of the SSIS CDC Control Task: its codec and its state machine.
//
// No function here allocates, throws, reads a clock or keeps mutable state, so any thread may call
// any of them. None reads outside its input or writes outside its Buffer, whatever the arguments
// hold. Later releases may add enumerators and trailing members; none will be removed or reordered.
#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <expected>
#include <optional>
#include <span>
#include <string_view>

namespace cdcstate {

// Values

/// A log sequence number: any unsigned 80-bit value, zero by default.
class Lsn {
 public:
  constexpr Lsn() noexcept = default;
  /// Joins the high 16 and the low 64 bits: `Lsn(0, 0x025B000001BC0003)`.
  constexpr Lsn(std::uint16_t high, std::uint64_t low) noexcept : high_(high), low_(low) {}
  /// The last LSN: `Lsn::highest() == Lsn(0xFFFF, UINT64_MAX)`.
  static constexpr Lsn highest() noexcept { return {UINT16_MAX, UINT64_MAX}; }

  /// The first two bytes: `Lsn(1, 2).high() == 1`.
  constexpr std::uint16_t high() const noexcept { return static_cast<std::uint16_t>(high_); }
  /// The last eight bytes: `Lsn(1, 2).low() == 2`.
  constexpr std::uint64_t low() const noexcept { return low_; }

  /// Adds one, stopping at the highest LSN: `Lsn(0, UINT64_MAX).next() == Lsn(1, 0)`.
  [[nodiscard]] constexpr Lsn next() const noexcept {
    if (*this == highest()) return *this;
    return {static_cast<std::uint16_t>(high_ + (low_ == UINT64_MAX ? 1 : 0)), low_ + 1};
  }
  /// Subtracts one, stopping at zero: `Lsn().previous() == Lsn()`.
  [[nodiscard]] constexpr Lsn previous() const noexcept {
    if (*this == Lsn()) return *this;
    return {static_cast<std::uint16_t>(high_ - (low_ == 0 ? 1 : 0)), low_ - 1};
  }

  /// Orders by value, as SQL Server orders `binary(10)`: `Lsn(0, 9) < Lsn(1, 0)`.
  friend constexpr auto operator<=>(const Lsn&, const Lsn&) noexcept = default;

 private:
  std::uint64_t high_ = 0;  // A whole word, so that an Lsn has no padding to copy round.
  std::uint64_t low_ = 0;
};

/// UTC in units of 100 ns since 0001-01-01, like .NET's `DateTime.Ticks`.
using Ticks = std::uint64_t;
inline constexpr Ticks ticks_max = 3'155'378'975'999'999'999;  ///< The end of the year 9999.

inline constexpr std::size_t text_size_max = 1024;       ///< Of a state string, in bytes.
inline constexpr std::size_t error_text_size_max = 768;  ///< Of its ER text.

enum class StateName : std::uint8_t {
  initial,   ///< The empty string, which has no components.
  ilstart,   ///< Needs IR.
  ilend,     ///< Needs IR.
  ilupdate,  ///< Needs CS, CE and IR.
  tfend,     ///< Needs CS.
  tfstart,   ///< Needs CS and CE.
  tfredo,    ///< Needs CS and CE.
  error,
};

/// The LSNs on either side of the initial load.
struct InitialRange {
  Lsn start;
  std::optional<Lsn> end;
  friend bool operator==(const InitialRange&, const InitialRange&) = default;
};

/// A state string taken apart, tag by tag: `State{.name = StateName::tfend, .cs = x}`.
struct State {
  StateName name = StateName::initial;
  std::optional<Lsn> cs;               ///< The last LSN processed.
  std::optional<Lsn> ce;               ///< Where the open range ends.
  std::optional<InitialRange> ir;      ///< Where the initial load began and ended.
  Ticks ts = 0;                        ///< The time of writing. INITIAL has none, and ignores it.
  std::optional<std::string_view> er;  ///< An error message. Borrowed, not owned.
  friend bool operator==(const State&, const State&) = default;
};

// Code paths

/// Which code does the work. Results never depend on it; a path the CPU lacks means `portable`.
enum class Path : std::uint8_t { automatic, portable, simd };

/// The distinct paths this CPU runs, slowest first: `available_paths().front() == Path::portable`.
[[nodiscard]] std::span<const Path> available_paths() noexcept;

// The codec

enum class ErrorKind : std::uint8_t {
  too_long,
  unknown_state,
  bad_lsn,
  bad_timestamp,
  unexpected_component,
  missing_component,
};

/// The leftmost fault of a string, and its byte offset in the input as given.
struct ParseError {
  ErrorKind kind{};
  std::size_t offset = 0;
  friend bool operator==(const ParseError&, const ParseError&) = default;
};

/// Room for any state string. A call may overwrite all of it, and adds no terminating NUL.
using Buffer = std::array<char, text_size_max>;

/// Reads a state string, canonical or typed by hand. The result's `er` points into `text`.
///
///     parse("tfend/cs/2a/ts/2024-02-29 12:00:00")->cs == Lsn(0, 0x2A)
///     parse("TFEND/CS/0xG").error() == ParseError{ErrorKind::bad_lsn, 9}
[[nodiscard]] std::expected<State, ParseError> parse(std::string_view text,
                                                     Path path = Path::automatic) noexcept;

/// Writes the canonical string at the start of `buffer`, into which `state.er` may point. A state
/// that `parse` could not give back is refused, and the buffer is then untouched.
///
///     format({.name = StateName::error}, buffer) == "ERROR/TS/0001-01-01T00:00:00.0000000/"
///     format({.name = StateName::tfend}, buffer).error() == ErrorKind::missing_component
[[nodiscard]] std::expected<std::string_view, ErrorKind> format(
    const State& state, Buffer& buffer, Path path = Path::automatic) noexcept;

/// Text of a fixed length, held by value.
template <std::size_t size>
struct FixedText {
  std::array<char, size> characters{};
  /// Borrows the characters: `std::string(format_lsn(lsn).view())`.
  constexpr std::string_view view() const noexcept { return {characters.data(), size}; }
};

/// Reads one LSN, with nothing around it: `parse_lsn("0x2a") == Lsn(0, 42)`.
[[nodiscard]] std::expected<Lsn, ParseError> parse_lsn(std::string_view text) noexcept;
/// Writes one LSN: `format_lsn(Lsn(0, 42)).view() == "0x0000000000000000002A"`.
[[nodiscard]] FixedText<22> format_lsn(Lsn lsn) noexcept;
/// Reads one time, with nothing around it: `parse_timestamp("0001-01-01 00:00:00.5Z") ==
/// 5'000'000`.
[[nodiscard]] std::expected<Ticks, ParseError> parse_timestamp(std::string_view text) noexcept;
/// Writes one valid time: `format_timestamp(1)->view() == "0001-01-01T00:00:00.0000001"`.
[[nodiscard]] std::expected<FixedText<27>, ErrorKind> format_timestamp(Ticks ticks) noexcept;

// The machine

enum class Operation : std::uint8_t {
  mark_initial_load_start,
  mark_initial_load_end,
  mark_cdc_start,
  get_processing_range,
  mark_processed_range,
  reset_cdc_state,
};

/// An operation and its argument: `{Operation::mark_cdc_start, lsn}`, or a bare Operation.
struct Request {
  constexpr Request(Operation which, std::optional<Lsn> argument = std::nullopt) noexcept
      : operation(which), lsn(argument) {}
  Operation operation;
  std::optional<Lsn> lsn;  ///< Where MarkCdcStart starts, `log` if absent. The others ignore it.
};

/// What the source database reports at the moment of a step.
struct Source {
  Lsn log;                 ///< Where the transaction log ends.
  std::optional<Lsn> max;  ///< `sys.fn_cdc_get_max_lsn`, absent for NULL.
  Lsn min;                 ///< `sys.fn_cdc_get_min_lsn`.
  Ticks now = 0;           ///< The TS of a new state; anything later counts as `ticks_max`.
};

/// The rules of the machine, in the order in which they are tried.
enum class Rule : std::uint8_t {
  load_start,
  cdc_start,
  reset,
  bad_state,
  load_end,
  load_end_only,
  update_open,
  update_redo,
  update_done,
  update_partial,
  feed_open,
  feed_redo,
  feed_done,
  stay_error,
  unexpected,
};

enum class Refusal : std::uint8_t { bad_state, unexpected_operation, no_max_lsn };

enum class Warning : std::uint8_t {
  unfinished_run,  ///< The previous range was never marked as processed.
  retention_gap,   ///< The range starts below `min`: it cannot be read, so do not mark it.
  ahead_of_log,    ///< CS is above `log`, so new changes are being skipped.
};

/// The LSNs to read, both ends included. Never empty.
struct Range {
  Lsn first;
  Lsn last;
  friend bool operator==(const Range&, const Range&) = default;
};

/// What a step decided. Only a successful GetProcessingRange sets the last three members.
struct Outcome {
  Rule rule{};                        ///< The rule that applied, even if it refused.
  std::optional<Refusal> refusal;     ///< Absent on success.
  bool written = false;               ///< There is a new state to store: success, or ERROR entered.
  std::optional<Range> range;         ///< Absent when there is nothing to read.
  bool reprocessing = false;          ///< The target may already hold some of these changes.
  std::span<const Warning> warnings;  ///< In the order of the enumerators, in static storage.
};

struct TextStep : Outcome {
  std::string_view text;  ///< In the buffer if `written`; otherwise the very view passed in.
};

struct StateStep : Outcome {
  State state;  ///< If `written`, its `er` is in static storage; otherwise a copy of the old state.
};

/// Applies one operation to a state string, which may itself lie in `buffer`.
///
///     TextStep started = step("", Operation::mark_cdc_start, source, buffer);
///     TextStep opened = step(started.text, Operation::get_processing_range, source, buffer);
[[nodiscard]] TextStep step(std::string_view text, const Request& request, const Source& source,
                            Buffer& buffer, Path path = Path::automatic) noexcept;

/// Applies one operation to a State. One that `format` refuses counts as an unreadable string.
///
///     step(State{}, Operation::mark_cdc_start, source).state.cs == source.log
[[nodiscard]] StateStep step(const State& state, const Request& request,
                             const Source& source) noexcept;

// Names. All are in static storage; a value that is no enumerator is called "unknown".

/// As in a state string, but for the empty one: `name(StateName::initial) == "INITIAL"`.
[[nodiscard]] std::string_view name(StateName value) noexcept;
/// As in SSIS: `name(Operation::mark_cdc_start) == "MarkCdcStart"`.
[[nodiscard]] std::string_view name(Operation value) noexcept;
/// The enumerator with hyphens: `name(Rule::feed_open) == "feed-open"`.
[[nodiscard]] std::string_view name(Rule value) noexcept;
/// The enumerator with hyphens: `name(Refusal::no_max_lsn) == "no-max-lsn"`.
[[nodiscard]] std::string_view name(Refusal value) noexcept;
/// The enumerator with hyphens: `name(Warning::retention_gap) == "retention-gap"`.
[[nodiscard]] std::string_view name(Warning value) noexcept;
/// The enumerator with hyphens: `name(ErrorKind::bad_lsn) == "bad-lsn"`.
[[nodiscard]] std::string_view name(ErrorKind value) noexcept;
/// The enumerator: `name(Path::simd) == "simd"`.
[[nodiscard]] std::string_view name(Path value) noexcept;

/// Every state name in order: `all_state_names().front() == StateName::initial`.
[[nodiscard]] std::span<const StateName> all_state_names() noexcept;
/// Every operation in order: `all_operations().front() == Operation::mark_initial_load_start`.
[[nodiscard]] std::span<const Operation> all_operations() noexcept;
/// Every rule in order: `all_rules().front() == Rule::load_start`.
[[nodiscard]] std::span<const Rule> all_rules() noexcept;

/// How far a rule rests on what Microsoft published. None was checked against a running SSIS.
struct Evidence {
  std::string_view text;           ///< What is documented, what inferred and what our own choice.
  bool wholly_documented = false;  ///< Nothing in the rule is inferred or chosen.
};

/// The evidence for a rule: `evidence(Rule::feed_open).wholly_documented == true`.
[[nodiscard]] Evidence evidence(Rule rule) noexcept;

}  // namespace cdcstate

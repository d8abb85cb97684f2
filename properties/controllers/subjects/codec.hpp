// A reader and writer of state strings, in terms that belong to neither the model nor the library.
#pragma once

#include <array>
#include <expected>
#include <optional>
#include <string>
#include <string_view>

#include "core/lsn.hpp"
#include "core/registry.hpp"
#include "core/time.hpp"
#include "support/errors.hpp"

namespace lsncheck {

enum class StateName : std::uint8_t {
  initial,
  ilstart,
  ilend,
  ilupdate,
  tfend,
  tfstart,
  tfredo,
  error,
};

template <>
struct Registry<StateName> {
  static constexpr auto entries = std::to_array<RegistryEntry>({
      {"INITIAL", "no package has run"},
      {"ILSTART", "an initial load is running"},
      {"ILEND", "the load has ended, and updates have not passed its end"},
      {"ILUPDATE", "a run that overlaps the load is open"},
      {"TFEND", "the last run was marked"},
      {"TFSTART", "a run is open"},
      {"TFREDO", "an unfinished run is being done again"},
      {"ERROR", "an operation came out of turn"},
  });
};

struct Fields {
  StateName name = StateName::initial;
  std::optional<Lsn> cs;
  std::optional<Lsn> ce;
  std::optional<Lsn> ir_start;
  std::optional<Lsn> ir_end;  ///< Only beside `ir_start`.
  Time ts = 0;
  std::optional<std::string> er;

  bool same_lsns(const Fields& other) const {
    return cs == other.cs && ce == other.ce && ir_start == other.ir_start && ir_end == other.ir_end;
  }
  /// Throws FailedAssertion for fields that no string could give.
  void assert_writable() const {
    assert_that((ir_start || !ir_end) && ts >= 0 && ts <= time_max,
                "a state to write has a time, and no end of IR without its start");
  }
  bool operator==(const Fields&) const = default;
};

struct Unreadable {
  std::string_view kind;  ///< In static storage.
  std::size_t offset = 0;

  bool operator==(const Unreadable&) const = default;
};

using Parsed = std::expected<Fields, Unreadable>;

class Codec {
 public:
  virtual ~Codec() = default;

  virtual std::string name() const = 0;
  virtual Parsed parse(std::string_view text) const = 0;
  /// Takes only fields that the reference's `parse` could give.
  virtual std::string format(const Fields& fields) const = 0;
};

/// The name at the front of a canonical string, without reading the rest.
inline std::optional<StateName> leading_name(std::string_view state) {
  return state.empty() ? StateName::initial : named<StateName>(state.substr(0, state.find('/')));
}

}  // namespace lsncheck

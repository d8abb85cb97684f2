// The ways in which a state string is typed by hand, or damaged.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "controllers/subjects/codec.hpp"

namespace lsncheck {

struct LsnSpelling {
  std::uint8_t zeros_dropped = 0;  ///< At most: one digit always stays.
  bool drops_prefix = false;
};

struct TimeSpelling {
  std::uint8_t tick_digits = 0;  ///< 18 or 19 to write ticks, and 0 for a date.
  std::uint8_t zeros_dropped = 0;
  bool has_space = false;
  bool has_zone = false;
};

/// What is put around the whole.
struct Margins {
  const char* before = "";
  const char* after = "";
  bool drops_slash = false;
};

struct Spelling {
  std::vector<LsnSpelling> lsns;  ///< One for each of the four that a state can have.
  TimeSpelling time;
  std::uint64_t case_flips = 0;  ///< A bit for each character of a token.
  Margins margins;
};

/// The same state, as a person might type it.
std::string respell(const Fields& fields, const Spelling& spelling);

struct Edit {
  enum class Kind : std::uint8_t {
    replace_byte,
    cut,
    erase_byte,
    insert,
    erase_token,
    insert_token,
    replace_date,
    pad
  };

  Kind kind = Kind::cut;
  std::uint64_t place = 0;  ///< Taken modulo the length. For `pad`, the length to reach.
  std::string text;
};

std::string damage(std::string text, const std::vector<Edit>& edits);

}  // namespace lsncheck

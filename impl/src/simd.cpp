// Canonical strings with AVX2: one 32-byte vector for each LSN and one for the time.
//
// In a mix of states, which components come next is as good as random to the branch predictor. The
// reader pays for one wrong guess, a jump to code of the name's own, where the rest is predictable.
// The writer pays for none: an LSN costs it so little that it writes all four, and moves past only
// those that are present.
#include "simd.hpp"

#ifdef __x86_64__

#include <immintrin.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "calendar.hpp"
#include "names.hpp"
#include "portable.hpp"
#include "validity.hpp"

// Only functions marked so use AVX2. A compiler flag would also let it into the inline functions
// that this file shares with the rest of the program.
#define CDCSTATE_AVX2 [[gnu::target("avx2")]]
#define CDCSTATE_AVX2_INLINE [[gnu::target("avx2"), gnu::always_inline]] inline

namespace cdcstate::detail {
namespace {

// A component is taken to start at the slash before its tag.
constexpr std::size_t tag_size = 4;
constexpr std::size_t lsn_size = 22;
constexpr std::size_t lsn_component_size = tag_size + lsn_size;
constexpr std::size_t time_component_size = 32;  // With the slash after it.
constexpr std::size_t name_size_min = 5;
constexpr std::size_t name_size_max = 8;

static_assert(name_size_max + 3 * lsn_component_size + 1 + lsn_size + time_component_size <=
              simd_reach);
static_assert(std::bit_cast<Lsn>(std::array<std::uint64_t, 2>{1, 2}) == Lsn(1, 2),
              "the shuffles rely on the layout of an Lsn");

using Bytes = std::array<std::uint8_t, 32>;
constexpr std::uint8_t none = 0x80;  // In a shuffle, this index gives zero.

// Up to eight characters as they read when loaded into an integer.
constexpr std::uint64_t word_of(std::string_view text) noexcept {
  std::uint64_t word = 0;
  for (std::size_t index = 0; index < text.size(); ++index) {
    word |= std::uint64_t{static_cast<unsigned char>(text[index])} << (8 * index);
  }
  return word;
}

constexpr auto cs_tag = static_cast<std::uint32_t>(word_of("/CS/"));
constexpr auto ce_tag = static_cast<std::uint32_t>(word_of("/CE/"));
constexpr auto ir_tag = static_cast<std::uint32_t>(word_of("/IR/"));
constexpr auto er_tag = static_cast<std::uint32_t>(word_of("/ER/"));

template <typename Word>
Word load_word(const char* at) noexcept {
  Word word;
  std::memcpy(&word, at, sizeof word);
  return word;
}

template <typename Word>
void store_word(char* at, Word word) noexcept {
  std::memcpy(at, &word, sizeof word);
}

CDCSTATE_AVX2_INLINE __m256i load(const void* at) noexcept {
  return _mm256_loadu_si256(static_cast<const __m256i*>(at));
}

CDCSTATE_AVX2_INLINE void store(void* at, __m256i vector) noexcept {
  _mm256_storeu_si256(static_cast<__m256i*>(at), vector);
}

// `size` if `present`, else zero, in a form that compilers do not turn into a branch.
constexpr std::size_t size_if(bool present, std::size_t size) noexcept {
  return -static_cast<std::size_t>(present) & size;
}

// Hides where a value came from. A compiler that knows would specialise the code after it for
// each origin, and choose between the copies with the very branch that we are avoiding.
template <typename Value>
Value opaque(Value value) noexcept {
  asm("" : "+r"(value));
  return value;
}

// What 32 bytes must look like: `#` is a digit, `?` is anything, and the rest stand for themselves.
struct Pattern {
  Bytes lowest{};
  Bytes spread{};    // How far above `lowest` a byte may lie.
  Bytes literals{};  // All ones wherever there is no digit.

  consteval explicit Pattern(std::string_view shape) {
    for (std::size_t index = 0; index < lowest.size(); ++index) {
      const bool digit = shape[index] == '#';
      lowest[index] = static_cast<std::uint8_t>(digit ? '0' : shape[index]);
      spread[index] = digit ? 9 : shape[index] == '?' ? 0xFF : 0;
      literals[index] = digit ? 0 : 0xFF;
    }
  }
};

struct Name {
  std::uint64_t word;
  std::size_t size;
};

constexpr auto names = [] {
  std::array<Name, state_names.size()> words{};
  std::ranges::transform(state_names, words.begin(),
                         [](std::string_view text) { return Name{word_of(text), text.size()}; });
  return words;
}();

// Reading

// Adds to `faults` any byte that is out of place. The tag is the caller's to check.
CDCSTATE_AVX2_INLINE Lsn read_lsn(const char* component, __m256i& faults) noexcept {
  static constexpr Pattern pattern("????0x####################/?????");
  // Each pair of digits has become a 16-bit word; these move its low byte to its place in an Lsn.
  static constexpr Bytes places = {8,    6,    none, none, none, none, none, none,  //
                                   none, none, none, none, none, 14,   12,   10,    //
                                   none, none, none, none, none, none, none, none,  //
                                   8,    6,    4,    2,    0,    none, none, none};
  const __m256i text = load(component);
  const __m256i as_digit = _mm256_sub_epi8(text, load(&pattern.lowest));
  const __m256i as_letter = _mm256_sub_epi8(text, _mm256_set1_epi8('A'));
  const __m256i not_digit = _mm256_subs_epu8(as_digit, load(&pattern.spread));
  const __m256i not_letter =
      _mm256_or_si256(_mm256_subs_epu8(as_letter, _mm256_set1_epi8(5)), load(&pattern.literals));
  faults = _mm256_or_si256(faults, _mm256_min_epu8(not_digit, not_letter));

  // Of the two readings of a hex digit, the wrong one is always the larger.
  const __m256i nibbles =
      _mm256_min_epu8(as_digit, _mm256_adds_epu8(as_letter, _mm256_set1_epi8(10)));
  const __m256i bytes =
      _mm256_shuffle_epi8(_mm256_maddubs_epi16(nibbles, _mm256_set1_epi16(0x0110)), load(&places));
  return std::bit_cast<Lsn>(
      _mm_or_si128(_mm256_castsi256_si128(bytes), _mm256_extracti128_si256(bytes, 1)));
}

// Leaves it to the caller to check that the date is real, and that a slash follows.
CDCSTATE_AVX2_INLINE DateTime read_time(const char* component, __m256i& faults) noexcept {
  // The halves overlap by a byte, because a shuffle cannot fetch from the other half.
  static constexpr Pattern pattern(
      "/TS/####-##-##T#"
      "##:##:##.#######");
  static constexpr Bytes pairs = {4,    5,  6,    7,    9,    10,   none, none,  //
                                  12,   13, none, none, none, none, none, none,  //
                                  0,    1,  3,    4,    6,    7,    none, none,  //
                                  none, 9,  10,   11,   12,   13,   14,   15};
  const __m256i text = _mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(component + 15),
                                           reinterpret_cast<const __m128i*>(component));
  const __m256i digits = _mm256_sub_epi8(text, load(&pattern.lowest));
  const __m256i numbers =
      _mm256_maddubs_epi16(_mm256_shuffle_epi8(digits, load(&pairs)), _mm256_set1_epi16(0x010A));
  const __m256i limits =
      _mm256_setr_epi16(99, 99, 12, 0, 31, 0, 0, 0, 23, 59, 59, 0, 9, 99, 99, 99);
  faults = _mm256_or_si256(faults, _mm256_subs_epu8(digits, load(&pattern.spread)));
  faults = _mm256_or_si256(faults, _mm256_subs_epu16(numbers, limits));

  const __m256i weights =
      _mm256_setr_epi16(100, 1, 1, 0, 1, 0, 0, 0, 3600, 60, 1, 0, 100, 1, 100, 1);
  std::array<std::uint32_t, 8> fields;
  store(&fields, _mm256_madd_epi16(numbers, weights));
  return {.date = {fields[0], fields[1], fields[2]},
          .second_of_day = fields[4] + fields[5],
          .fraction = fields[6] * 10'000 + fields[7]};
}

// The tail runs from the byte after the time to the end, and must be "/" or "/ER/text/".
CDCSTATE_AVX2_INLINE bool read_tail(const char* tail, std::size_t size, State& state) noexcept {
  if (tail[size - 1] != '/') return false;
  if (size == 1) return true;
  const std::size_t message_size = size - tag_size - 1;  // Wraps round if there is no room.
  if (message_size > error_text_size_max || load_word<std::uint32_t>(tail) != er_tag) return false;
  state.er.emplace(tail + tag_size, message_size);
  return true;
}

// Leaves rubbish in `state` if the text is not canonical.
template <StateName state_name>
CDCSTATE_AVX2_INLINE bool read_canonical(std::string_view text, State& state) noexcept {
  constexpr Name name = row(names, state_name);
  constexpr std::uint64_t name_mask = ~std::uint64_t{0} >> (64 - 8 * name.size);
  if ((load_word<std::uint64_t>(&text.front()) & name_mask) != name.word) return false;
  state.name = state_name;

  // A vector can be read from anywhere up to `last`. Passing it leaves no room for the time.
  const char* const last = text.data() + text.size() - time_component_size;
  const char* at = text.data() + name.size;
  __m256i faults = _mm256_setzero_si256();
  unsigned missing = row(required_components, state_name);
  if (at > last) return false;
  if (load_word<std::uint32_t>(at) == cs_tag) {
    state.cs.emplace(read_lsn(at, faults));
    missing &= ~cs_bit;
    at += lsn_component_size;
    if (at > last) return false;
  }
  if (load_word<std::uint32_t>(at) == ce_tag) {
    state.ce.emplace(read_lsn(at, faults));
    missing &= ~ce_bit;
    at += lsn_component_size;
    if (at > last) return false;
  }
  if (load_word<std::uint32_t>(at) == ir_tag) {
    state.ir.emplace(InitialRange{read_lsn(at, faults)});
    missing &= ~ir_bit;
    at += lsn_component_size + 1;
    if (at > last) return false;
    if (*at != '/') {
      // The end has no tag of its own; the bytes before it take that place in the vector.
      state.ir->end.emplace(read_lsn(at - tag_size, faults));
      at += lsn_size;
      if (at > last) return false;
    }
  }

  const DateTime time = read_time(at, faults);
  if (missing != 0 || _mm256_testz_si256(faults, faults) == 0 || !is_real(time.date)) return false;
  state.ts = to_ticks(time);
  return read_tail(at + time_component_size - 1, static_cast<std::size_t>(last - at) + 1, state);
}

template <StateName state_name>
CDCSTATE_AVX2 std::expected<State, ParseError> parse_named(std::string_view text) noexcept {
  std::expected<State, ParseError> result;
  if (!read_canonical<state_name>(text, *result)) result = parse_portable(text);
  return result;
}

// A perfect hash of a name's first four letters.
constexpr std::size_t name_slot(std::uint32_t letters) noexcept {
  return (letters * 0xE1988AD9U) >> 29;
}

template <StateName... state_name>
constexpr auto make_parsers() {
  constexpr auto slot = [](StateName name) {
    return name_slot(static_cast<std::uint32_t>(row(names, name).word));
  };
  static_assert(std::popcount(((1U << slot(state_name)) | ...)) == sizeof...(state_name),
                "two names share a slot");
  std::array<decltype(&parse_portable), 8> table{};
  table.fill(parse_portable);
  ((table[slot(state_name)] = parse_named<state_name>), ...);
  return table;
}

constexpr auto parsers =
    make_parsers<StateName::ilstart, StateName::ilend, StateName::ilupdate, StateName::tfend,
                 StateName::tfstart, StateName::tfredo, StateName::error>();

// Writing

constexpr InitialRange filler{};

template <typename Value>
const Value& value_or_filler(const std::optional<Value>& component, const Value& other) noexcept {
  return *opaque(component ? &*component : &other);
}

CDCSTATE_AVX2_INLINE void write_lsn(const Lsn& lsn, char* out) noexcept {
  // Each byte of the LSN goes to the 16-bit word that will hold its two digits.
  static constexpr Bytes places = {none, none, 1,    none, 0,    none, 15,   none,  //
                                   14,   none, 13,   none, 12,   none, 11,   none,  //
                                   10,   none, 9,    none, 8,    none, none, none,  //
                                   none, none, none, none, none, none, none, none};
  static constexpr std::string_view digits = "0123456789ABCDEF0123456789ABCDEF";
  // The words left empty come out as "00", and are then corrected to "0x" and "/".
  static constexpr Bytes corrections = [] {
    Bytes bytes{};
    bytes[1] = '0' ^ 'x';
    bytes[lsn_size] = '0' ^ '/';
    return bytes;
  }();
  const __m256i words = _mm256_shuffle_epi8(
      _mm256_broadcastsi128_si256(_mm_loadu_si128(reinterpret_cast<const __m128i*>(&lsn))),
      load(&places));
  const __m256i nibbles =
      _mm256_and_si256(_mm256_or_si256(_mm256_srli_epi16(words, 4), _mm256_slli_epi16(words, 8)),
                       _mm256_set1_epi8(0x0F));
  store(out,
        _mm256_xor_si256(_mm256_shuffle_epi8(load(digits.data()), nibbles), load(&corrections)));
}

CDCSTATE_AVX2_INLINE char* write_component(std::uint32_t tag, const std::optional<Lsn>& lsn,
                                           char* out) noexcept {
  store_word(out, tag);
  write_lsn(value_or_filler(lsn, filler.start), out + tag_size);
  return out + size_if(lsn.has_value(), lsn_component_size);
}

CDCSTATE_AVX2_INLINE void write_time(Ticks ticks, char* out) noexcept {
  static constexpr Pattern pattern("/TS/####-##-##T##:##:##.#######/");
  static constexpr Bytes places = {none, none, none, none, 0,    1,  2,    3,     //
                                   none, 4,    5,    none, 6,    7,  none, 8,     //
                                   1,    none, 2,    3,    none, 4,  5,    none,  //
                                   9,    10,   11,   12,   13,   14, 15,   none};
  const auto [date, second_of_day, fraction] = to_date_time(ticks);
  const std::uint32_t hour = second_of_day / 3600;
  const std::uint32_t minute_of_day = second_of_day / 60;
  const std::uint32_t minute = minute_of_day - 60 * hour;
  const std::uint32_t second = second_of_day - 60 * minute_of_day;

  // Groups of four digits. The hour straddles the two halves, so both get it.
  const auto group = [](std::uint32_t value) { return static_cast<int>(value); };
  const __m256i groups =
      _mm256_setr_epi32(group(date.year), group(date.month * 100 + date.day), group(hour * 100), 0,
                        group(hour * 100 + minute), group(second * 100), group(fraction / 10'000),
                        group(fraction % 10'000));
  // Multiplying by 5243 / 2^19 divides by 100, and by 6554 / 2^16 divides by 10.
  const __m256i hundreds =
      _mm256_srli_epi16(_mm256_mulhi_epu16(groups, _mm256_set1_epi16(5243)), 3);
  const __m256i rest =
      _mm256_sub_epi16(groups, _mm256_mullo_epi16(hundreds, _mm256_set1_epi16(100)));
  const __m256i pairs = _mm256_or_si256(hundreds, _mm256_slli_epi32(rest, 16));
  const __m256i tens = _mm256_mulhi_epu16(pairs, _mm256_set1_epi16(6554));
  const __m256i units = _mm256_sub_epi16(pairs, _mm256_mullo_epi16(tens, _mm256_set1_epi16(10)));
  const __m256i digits = _mm256_or_si256(tens, _mm256_slli_epi16(units, 8));
  store(out, _mm256_add_epi8(_mm256_shuffle_epi8(digits, load(&places)), load(&pattern.lowest)));
}

CDCSTATE_AVX2 char* write_head_avx2(const State& state, char* out) noexcept {
  const Name& name = names[std::to_underlying(state.name)];
  store_word(out, name.word);
  out = write_component(cs_tag, state.cs, out + name.size);
  out = write_component(ce_tag, state.ce, out);

  const InitialRange& range = value_or_filler(state.ir, filler);
  store_word(out, ir_tag);
  write_lsn(range.start, out + tag_size);
  write_lsn(value_or_filler(range.end, filler.start), out + lsn_component_size + 1);
  out += size_if(state.ir.has_value(), lsn_component_size + 1) +
         size_if(range.end.has_value(), lsn_size);

  write_time(state.ts, out);
  return out + time_component_size;
}

}  // namespace

std::expected<State, ParseError> parse_simd(std::string_view text) noexcept {
  if (text.empty()) return State{};
  if (text.size() < name_size_min + time_component_size) return parse_portable(text);
  return parsers[name_slot(load_word<std::uint32_t>(&text.front()))](text);
}

// GCC takes declarations that differ in their target for separate versions of a function, so the
// one that other files see has none.
char* write_head_simd(const State& state, char* out) noexcept {
  return write_head_avx2(state, out);
}

}  // namespace cdcstate::detail

#endif

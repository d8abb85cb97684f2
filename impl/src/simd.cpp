// Canonical strings with AVX2: one 32-byte vector for each LSN and one for the time.
//
// Which components a string has is as good as random to the branch predictor, and a wrong guess
// costs more than an LSN does. So all four LSNs are always converted, and the absent ones are
// dropped by arithmetic.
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

// Names

struct NameRow {
  std::uint64_t word = 1;  // Under an empty mask, this matches nothing.
  std::uint64_t mask = 0;
  std::uint8_t size = 0;
  std::uint8_t required = 0;
  StateName name{};
};

constexpr auto rows_by_name = [] {
  std::array<NameRow, state_names.size() - 1> rows{};
  for (std::uint8_t index = 1; index < rows.size(); ++index) {
    const std::string_view text = state_names[index];
    rows[index] = {.word = word_of(text),
                   .mask = ~std::uint64_t{0} >> (64 - 8 * text.size()),
                   .size = static_cast<std::uint8_t>(text.size()),
                   .required = static_cast<std::uint8_t>(required_components[index]),
                   .name = StateName{index}};
  }
  return rows;
}();

// A perfect hash of the first four letters.
constexpr std::size_t name_slot(std::uint64_t word) noexcept {
  return (static_cast<std::uint32_t>(word) * 0xE1988AD9U) >> 29;
}

constexpr auto rows_by_slot = [] {
  std::array<NameRow, 8> rows{};
  for (const NameRow& entry : std::span(rows_by_name).subspan(1))
    rows[name_slot(entry.word)] = entry;
  return rows;
}();
static_assert(std::ranges::count(rows_by_slot, 0, &NameRow::size) == 1, "two names share a slot");

// Reading

// Where the components start, going by the tags alone. An absent one starts where the next does.
struct Layout {
  std::size_t cs, ce, ir, ts;
  bool has_cs, has_ce, has_ir, has_ir_end;
};

// `last` is the last offset from which a whole vector can be read. A look beyond it is pulled
// back, which gives nonsense, but then `ts` too is beyond `last` and the caller gives up.
inline Layout find_layout(const char* text, std::size_t name_size, std::size_t last) noexcept {
  const auto within = [=](std::size_t offset) { return text + std::min(offset, last); };
  Layout layout{};
  layout.cs = name_size;
  layout.has_cs = load_word<std::uint32_t>(text + layout.cs) == cs_tag;
  layout.ce = layout.cs + size_if(layout.has_cs, lsn_component_size);
  layout.has_ce = load_word<std::uint32_t>(within(layout.ce)) == ce_tag;
  layout.ir = layout.ce + size_if(layout.has_ce, lsn_component_size);
  layout.has_ir = load_word<std::uint32_t>(within(layout.ir)) == ir_tag;
  layout.has_ir_end = layout.has_ir & (within(layout.ir)[lsn_component_size + 1] == '0');
  layout.ts = layout.ir + size_if(layout.has_ir, lsn_component_size + 1) +
              size_if(layout.has_ir_end, lsn_size);
  return layout;
}

struct LsnReading {
  __m128i value;
  bool valid;
};

CDCSTATE_AVX2_INLINE LsnReading read_lsn(const char* component) noexcept {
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
  const __m256i faults = _mm256_min_epu8(not_digit, not_letter);

  // Of the two readings of a hex digit, the wrong one is always the larger.
  const __m256i nibbles =
      _mm256_min_epu8(as_digit, _mm256_adds_epu8(as_letter, _mm256_set1_epi8(10)));
  const __m256i bytes =
      _mm256_shuffle_epi8(_mm256_maddubs_epi16(nibbles, _mm256_set1_epi16(0x0110)), load(&places));
  return {_mm_or_si128(_mm256_castsi256_si128(bytes), _mm256_extracti128_si256(bytes, 1)),
          _mm256_testz_si256(faults, faults) != 0};
}

struct TimeReading {
  DateTime value;
  bool valid;  // But for the date, which may still not be real.
};

// Leaves the slash after the time to the caller.
CDCSTATE_AVX2_INLINE TimeReading read_time(const char* component) noexcept {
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
  const __m256i faults = _mm256_or_si256(_mm256_subs_epu8(digits, load(&pattern.spread)),
                                         _mm256_subs_epu16(numbers, limits));

  const __m256i weights =
      _mm256_setr_epi16(100, 1, 1, 0, 1, 0, 0, 0, 3600, 60, 1, 0, 100, 1, 100, 1);
  std::array<std::uint32_t, 8> fields;
  store(&fields, _mm256_madd_epi16(numbers, weights));
  return {{.date = {fields[0], fields[1], fields[2]},
           .second_of_day = fields[4] + fields[5],
           .fraction = fields[6] * 10'000 + fields[7]},
          _mm256_testz_si256(faults, faults) != 0};
}

// `tail` runs from the byte after the time to the end: it must be "/" or "/ER/text/".
inline bool is_canonical_tail(std::string_view tail) noexcept {
  const bool sized_for_er = tail.size() - (tag_size + 1) <= error_text_size_max;
  // Without ER there is no tag to load, so this steps back into the time.
  const auto tag = load_word<std::uint32_t>(tail.data() - size_if(!sized_for_er, tag_size));
  const bool closed = tail.back() == '/';
  const bool bare = tail.size() == 1;
  return closed & (bare | (sized_for_er & (tag == er_tag)));
}

// Storing first and withdrawing afterwards compiles to a store of the flag, with no branch.
template <typename Value>
void set_if(bool present, std::optional<Value>& component, const Value& value) noexcept {
  component.emplace(value);
  if (!present) component.reset();
}

// Writing

constexpr InitialRange filler{};

template <typename Value>
const Value& value_or_filler(const std::optional<Value>& component, const Value& other) noexcept {
  return component ? *component : other;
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

CDCSTATE_AVX2 std::expected<State, ParseError> parse_avx2(std::string_view text) noexcept {
  if (text.size() < name_size_min + time_component_size) return parse_portable(text);
  const char* const data = text.data();
  const std::size_t last = text.size() - time_component_size;

  const auto first_word = load_word<std::uint64_t>(data);
  const NameRow& name = rows_by_slot[name_slot(first_word)];
  const Layout layout = find_layout(data, name.size, last);
  if ((first_word & name.mask) != name.word || layout.ts > last) return parse_portable(text);

  // No component starts after TS, so every vector lies inside the text.
  const LsnReading cs = read_lsn(data + layout.cs);
  const LsnReading ce = read_lsn(data + layout.ce);
  const LsnReading start = read_lsn(data + layout.ir);
  const LsnReading end = read_lsn(data + layout.ir + size_if(layout.has_ir_end, lsn_size + 1));
  const TimeReading time = read_time(data + layout.ts);
  const std::string_view tail(data + layout.ts + time_component_size - 1, last - layout.ts + 1);

  const unsigned present = component_set(layout.has_cs, layout.has_ce, layout.has_ir);
  const unsigned valid = component_set(cs.valid, ce.valid, start.valid);
  const unsigned faults = (present & ~valid) | (name.required & ~present) |
                          static_cast<unsigned>(layout.has_ir_end & !end.valid);
  if (faults != 0 || !time.valid || !is_real(time.value.date) || !is_canonical_tail(tail)) {
    return parse_portable(text);
  }

  return [&]() noexcept {
    std::expected<State, ParseError> result;
    result->name = name.name;
    set_if(layout.has_cs, result->cs, std::bit_cast<Lsn>(cs.value));
    set_if(layout.has_ce, result->ce, std::bit_cast<Lsn>(ce.value));
    result->ir.emplace().start = std::bit_cast<Lsn>(start.value);
    set_if(layout.has_ir_end, result->ir->end, std::bit_cast<Lsn>(end.value));
    if (!layout.has_ir) result->ir.reset();
    result->ts = to_ticks(time.value);
    const bool has_er = tail.size() > 1;
    set_if(has_er, result->er,
           std::string_view(tail.data() + size_if(has_er, tag_size),
                            size_if(has_er, tail.size() - tag_size - 1)));
    return result;
  }();
}

CDCSTATE_AVX2 char* write_head_avx2(const State& state, char* out) noexcept {
  const NameRow& name = rows_by_name[std::to_underlying(state.name)];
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

// GCC takes declarations that differ in their target for separate versions of a function, so the
// ones that other files see have none.
std::expected<State, ParseError> parse_simd(std::string_view text) noexcept {
  return parse_avx2(text);
}

char* write_head_simd(const State& state, char* out) noexcept {
  return write_head_avx2(state, out);
}

}  // namespace cdcstate::detail

#endif

#include "controllers/generators/rules_strings.hpp"

namespace lsncheck::rules {

std::vector<Shape> written_shapes() {
  using enum StateName;
  const Shape load_open{.name = ilstart, .ir_start = true};
  const Shape update_open{ilupdate, true, true, true, true};
  return {{initial},
          load_open,
          load_open,
          {.name = ilend, .ir_start = true, .ir_end = true},
          {.name = ilend, .cs = true, .ir_start = true, .ir_end = true},
          update_open,
          update_open,
          {tfend, true},
          {tfend, true},
          {tfstart, true, true},
          {tfstart, true, true},
          {tfredo, true, true},
          {tfredo, true, true},
          {.name = error, .er = true},
          {.name = error, .cs = true, .ir_start = true, .ir_end = true, .er = true}};
}

std::vector<Shape> readable_shapes() {
  using enum StateName;
  std::vector<Shape> shapes;
  for (const StateName name : {ilstart, ilend, ilupdate, tfend, tfstart, tfredo, error}) {
    for (unsigned extras = 0; extras < 32; ++extras) {
      const auto has = [&](unsigned bit, Set<StateName> required_in) {
        return required_in.contains(name) || ((extras >> bit) & 1) != 0;
      };
      const bool ir = has(2, {ilstart, ilend, ilupdate});
      shapes.push_back({name, has(0, {ilupdate, tfend, tfstart, tfredo}),
                        has(1, {ilupdate, tfstart, tfredo}), ir, ir && has(3, {}), has(4, {})});
    }
  }
  return shapes;
}

Fields fields_of(const Shape& shape, const std::vector<Lsn>& lsns, Time time, std::string error) {
  if (shape.name == StateName::initial) return {};
  const auto lsn = [&](bool present, std::size_t i) {
    return present ? std::optional(lsns.at(i)) : std::nullopt;
  };
  return {shape.name,
          lsn(shape.cs, 0),
          lsn(shape.ce, 1),
          lsn(shape.ir_start, 2),
          lsn(shape.ir_end, 3),
          time,
          shape.er ? std::optional(std::move(error)) : std::nullopt};
}

std::vector<std::string> edge_bytes() {
  using namespace std::string_view_literals;
  std::vector<std::string> bytes;
  for (const char byte : "/:@G`g09AFafxXTtZz-.+ \t\r\n\v\0\x10\x7F\x80\xB0\xC1\xFF"sv)
    bytes.emplace_back(1, byte);
  return bytes;
}

std::vector<LsnSpelling> lsn_spellings() {
  std::vector<LsnSpelling> spellings;
  for (std::uint8_t zeros = 0; zeros < 40; ++zeros)
    spellings.insert(spellings.end(), {{zeros, false}, {zeros, true}});
  return spellings;
}

std::vector<TimeSpelling> time_spellings() {
  std::vector<TimeSpelling> spellings;
  for (std::uint8_t zeros = 0; zeros < 14; ++zeros) {
    const std::uint8_t tick_digits = zeros % 2 == 0 ? 18 : 19;
    spellings.insert(spellings.end(), {{0, zeros, false, false},
                                       {0, zeros, true, false},
                                       {0, zeros, false, true},
                                       {0, zeros, true, true},
                                       {tick_digits}});
  }
  return spellings;
}

std::vector<Margins> all_margins() {
  constexpr std::array blanks = {"", "", " ", "\r\n", "\t \n"};
  std::vector<Margins> margins;
  for (const char* before : blanks) {
    for (const char* after : blanks)
      margins.insert(margins.end(), {{before, after, false}, {before, after, true}});
  }
  return margins;
}

}  // namespace lsncheck::rules

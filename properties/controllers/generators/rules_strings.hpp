// States and strings for the codecs.
#pragma once

#include <fmt/core.h>

#include "controllers/generators/rules_values.hpp"
#include "controllers/generators/typing.hpp"
#include "controllers/subjects/spelling.hpp"
#include "controllers/trace/trace.hpp"

namespace lsncheck::rules {

/// A state's name, and which components it has.
struct Shape {
  StateName name = StateName::initial;
  bool cs = false;
  bool ce = false;
  bool ir_start = false;
  bool ir_end = false;
  bool er = false;
};

/// What the machine writes, with each name but INITIAL as often as any other.
std::vector<Shape> written_shapes();
/// Every shape that can be read, which may have components that its state does not need.
std::vector<Shape> readable_shapes();

Fields fields_of(const Shape& shape, const std::vector<Lsn>& lsns, Time time, std::string error);

/// The neighbours in ASCII of each class of character that the grammar knows, and its punctuation.
std::vector<std::string> edge_bytes();
/// Every LsnSpelling and TimeSpelling, half of them with as many zeros dropped as can be.
std::vector<LsnSpelling> lsn_spellings();
std::vector<TimeSpelling> time_spellings();
std::vector<Margins> all_margins();

template <typename G>
struct Typing {
  Of<G, std::string> bytes = G::weighted(
      Weight{3, G::element(edge_bytes())},
      Weight{1, G::apply([](Number byte) { return std::string(1, static_cast<char>(byte)); },
                         G::below(256))});

  Of<G, Spelling> spellings = G::apply(make<Spelling>, G::vector(4, G::element(lsn_spellings())),
                                       G::element(time_spellings()),
                                       G::weighted(Weight{2, G::element({Number{0}, ~Number{0}})},
                                                   Weight{1, G::below(Number{1} << 62)}),
                                       G::element(all_margins()));

  /// Dates and times with fields at, or just past, the ends of their ranges.
  Of<G, std::string> strained_dates = G::apply(
      [](Number year, Number month, Number day, const std::string& time) {
        return fmt::format("{:04}-{:02}-{:02}{}", year, month, day, time);
      },
      sometimes<G>(1, 16, shared<Times<G>>().all_years, G::just(Number{0})),
      sometimes<G>(1, 2, G::just(Number{2}), G::below(14)),
      G::element(std::vector<Number>{29, 29, 28, 30, 31, 32, 0}),
      texts({"", "", "", "T24:00:00", "T23:60:00", "T23:59:60"}));

  Of<G, Number> places = G::below(1 << 14);
  Of<G, std::string> nothing = texts({""});
  Of<G, Edit> edits = G::weighted(
      Weight{5, edit(Edit::Kind::replace_byte, places, bytes)},
      Weight{1, edit(Edit::Kind::cut, places, nothing)},
      Weight{1, edit(Edit::Kind::erase_byte, places, nothing)},
      Weight{1, edit(Edit::Kind::insert, places, bytes)},
      Weight{1, edit(Edit::Kind::erase_token, places, nothing)},
      Weight{1, edit(Edit::Kind::insert_token, places,
                     texts({"CS/1/", "CE/2/", "IR/3//", "IR/3/4/", "ER/", "ER", "/",
                            "TS/639079488000000000/", "INITIAL/", "XY/5/"}))},
      Weight{1, edit(Edit::Kind::replace_date, places, strained_dates)},
      Weight{1, edit(Edit::Kind::pad, G::element(std::vector<Number>{1023, 1024, 1025, 900}),
                     texts({" ", "e"}))});
  Of<G, std::vector<Edit>> few_edits =
      G::weighted(Weight{3, G::vector(1, edits)}, Weight{1, G::vector(2, edits)},
                  Weight{1, G::vector(3, edits)});

  /// ER's text: slashes, odd bytes, and now and then as many bytes as it may have.
  Of<G, std::string> short_errors = texts({"", "timed out", "a/b", "/", "ER/TS/"});
  Of<G, std::string> odd_errors =
      joined(short_errors, sometimes<G>(1, 2, bytes, joined(bytes, bytes)));
  Of<G, std::string> errors =
      G::weighted(Weight{4, short_errors}, Weight{11, odd_errors},
                  Weight{1, G::apply(
                                [](Number spare, std::string text) {
                                  return text.insert(0, 768 - spare - text.size(), 'e');
                                },
                                G::below(2), odd_errors)});

 private:
  static Of<G, std::string> texts(std::vector<std::string> options) {
    return G::element(std::move(options));
  }

  static Of<G, std::string> joined(Of<G, std::string> head, Of<G, std::string> tail) {
    return G::apply([](const std::string& a, const std::string& b) { return a + b; },
                    std::move(head), std::move(tail));
  }

  static Of<G, Edit> edit(Edit::Kind kind, Of<G, Number> place, Of<G, std::string> text) {
    return G::apply(
        [kind](Number at, std::string bytes) { return Edit{kind, at, std::move(bytes)}; },
        std::move(place), std::move(text));
  }
};

template <typename G>
struct States {
  Of<G, Shape> written = G::element(written_shapes());
  Of<G, Shape> readable = sometimes<G>(1, 3, written, G::element(readable_shapes()));

  /// As the machine writes them.
  Of<G, Fields> as_written(Of<G, Lsn> lsns, Years years) const {
    return G::apply(&fields_of, written, G::vector(4, std::move(lsns)),
                    shared<Times<G>>().in(years), G::just(std::string("The package failed")));
  }

  /// Also with components that the machine would leave out, and with any text in ER.
  Of<G, Fields> any(Of<G, Lsn> lsns) const {
    return G::apply(&fields_of, readable, G::vector(4, std::move(lsns)), shared<Times<G>>().any,
                    shared<Typing<G>>().errors);
  }

  /// A state, spelled canonically or as a person might, and most often then damaged.
  static Of<G, Text> texts_of(const Of<G, Fields>& states) {
    const Typing<G>& typing = shared<Typing<G>>();
    const auto canonical = [](const Fields& fields) { return Text{spell(fields), spell(fields)}; };
    const auto typed = [](const Fields& fields, const Spelling& spelling) {
      return Text{respell(fields, spelling), spell(fields)};
    };
    const auto damaged = [](Text text, const std::vector<Edit>& edits) {
      return Text{damage(std::move(text.bytes), edits)};
    };
    const Of<G, Text> whole =
        sometimes<G>(1, 3, G::apply(canonical, states), G::apply(typed, states, typing.spellings));
    return sometimes<G>(2, 3, whole, G::apply(damaged, whole, typing.few_edits));
  }

  /// A codec reads each LSN apart from the others, so here they need not be close together.
  Of<G, Fields> anywhere =
      any(G::weighted(Weight{2, shared<Lsns<G>>().any}, Weight{1, shared<Lsns<G>>().of_any_width},
                      Weight{1, shared<Lsns<G>>().on_an_edge}));
  Of<G, Text> texts = texts_of(anywhere);
};

}  // namespace lsncheck::rules

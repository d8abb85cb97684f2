// Calls outside any package: any operation, from any string.
#pragma once

#include <memory>

#include "controllers/generators/rules_strings.hpp"

namespace lsncheck::rules {

enum class Strings : std::uint8_t {
  stored,  ///< As SSIS leaves them, with readings that a real source could give.
  any,     ///< Typed by hand or unreadable too, with any readings.
};

struct CallSettings {
  Strings strings = Strings::any;
  Years years = Years::all;
  /// Under `Strings::any`, also used as first strings, as they are and damaged.
  std::vector<std::string> samples;
};

/// The nearest readings that a real source could give.
Call with_real_readings(Call call);
/// The nearest state that a pipeline could have left: its ranges run forwards, and clear of the
/// last LSN.
std::string as_stored(Fields fields);
/// Gives the first call that string, and each later one the string that the model left before it.
std::vector<Call> chained(std::string first, std::vector<Call> calls);

template <typename G>
struct Calls {
  /// Three operations discard the old state, and are kept rare so that the rest meet later states.
  Of<G, Operation> operations = [] {
    using enum Operation;
    return G::element({get_processing_range, get_processing_range, get_processing_range,
                       get_processing_range, mark_processed_range, mark_processed_range,
                       mark_processed_range, mark_initial_load_end, mark_initial_load_end,
                       mark_initial_load_start, mark_cdc_start, reset_cdc_state});
  }();

  /// One call's operation and readings, with no state. An eighth have a NULL max.
  Of<G, Call> single(Of<G, Lsn> lsns, Strings strings, Years years) const {
    const auto call_of = [strings](Operation operation, const std::vector<Lsn>& lsn, Time now,
                                   Number sixteenth) {
      Call call{operation, "", {lsn[0], lsn[1], lsn[2], now}};
      if (sixteenth >= 14) call.readings.max.reset();
      if (operation == Operation::mark_cdc_start && sixteenth % 2 == 1) call.lsn = lsn[3];
      return strings == Strings::stored ? with_real_readings(std::move(call)) : call;
    };
    return G::apply(call_of, operations, G::vector(4, std::move(lsns)),
                    shared<Times<G>>().in(years), G::below(16));
  }

  /// One to eight calls, whose LSNs lie close to each other.
  static Of<G, std::vector<Call>> sequences(const CallSettings& settings) {
    std::optional<Of<G, std::string>> samples;
    if (!settings.samples.empty()) {
      const Of<G, std::string> whole = G::element(settings.samples);
      samples = sometimes<G>(1, 2, whole, G::apply(&damage, whole, shared<Typing<G>>().few_edits));
    }
    return G::mapcat(
        G::apply(make<std::pair<Lsn, Number>>, shared<Lsns<G>>().anywhere, G::below(8)),
        [samples, strings = settings.strings,
         years = settings.years](const std::pair<Lsn, Number>& drawn) {
          const Of<G, Lsn> lsns = shared<Lsns<G>>().near(drawn.first);
          Of<G, std::string> first = first_strings(lsns, strings, years);
          if (samples && strings == Strings::any) first = sometimes<G>(1, 3, first, *samples);
          return G::apply(
              &chained, first,
              G::vector(drawn.second + 1, shared<Calls>().single(lsns, strings, years)));
        });
  }

 private:
  static Of<G, std::string> first_strings(const Of<G, Lsn>& lsns, Strings strings, Years years) {
    const States<G>& states = shared<States<G>>();
    if (strings == Strings::stored) return G::apply(&as_stored, states.as_written(lsns, years));
    const Of<G, Fields> any = states.any(lsns);
    return G::mapcat(G::below(2), [any](Number typed) {
      if (typed == 0) return G::apply(&spell, any);
      return G::apply([](Text text) { return std::move(text.bytes); }, States<G>::texts_of(any));
    });
  }
};

}  // namespace lsncheck::rules

// LSNs and times. Realistic ones find no faults in arithmetic, so most lie on or near a boundary.
#pragma once

#include <algorithm>
#include <vector>

#include "controllers/generators/rules.hpp"
#include "core/calendar.hpp"
#include "core/lsn.hpp"

namespace lsncheck::rules {

enum class Years : std::uint8_t { server, all };

template <typename G>
struct Lsns {
  Of<G, Lsn> any = G::apply([](Number high, Number low) { return Lsn{high} << 40 | low; },
                            G::below(Number{1} << 40), G::below(Number{1} << 40));
  Of<G, Lsn> of_any_width =
      G::apply([](Lsn lsn, Number bits) { return lsn & low_ones(static_cast<unsigned>(bits) + 1); },
               any, G::below(80));
  Of<G, Lsn> on_an_edge = within_two(
      {0, lsn_max, power_of_two(79), power_of_two(63), power_of_two(47), power_of_two(15)});

  /// Often within two of `centre`, or of the next carry after it.
  Of<G, Lsn> near(Lsn centre) const {
    std::vector<Lsn> carries(9);
    for (unsigned i = 0; i < carries.size(); ++i) carries[i] = centre | low_ones(8 * i + 8);
    return G::weighted(Weight{4, within_two({centre})}, Weight{1, any}, Weight{1, of_any_width},
                       Weight{1, on_an_edge}, Weight{1, within_two(carries)});
  }

  Of<G, Lsn> anywhere = G::mapcat(any, [](Lsn centre) { return shared<Lsns>().near(centre); });

 private:
  static Of<G, Lsn> within_two(const std::vector<Lsn>& centres) {
    std::vector<Lsn> lsns;
    lsns.reserve(5 * centres.size());
    for (const Lsn centre : centres) {
      for (const Lsn nudge : {2U, 3U, 1U, 4U, 0U})
        lsns.push_back(std::clamp<Lsn>(centre + nudge, 2, lsn_max + 2) - 2);
    }
    return G::element(std::move(lsns));
  }
};

template <typename G>
struct Times {
  Of<G, Number> server_years =
      G::weighted(Weight{1, G::element(std::vector<Number>{2026, 2024, 2028, 2038})},
                  Weight{1, years_from(server_year_min, server_year_max, 1)});
  Of<G, Number> all_years =
      G::weighted(Weight{6, G::element(std::vector<Number>{2026, 2024, 2000, 2100, 1, 9999})},
                  Weight{2, years_from(1, 9999, 1)}, Weight{1, years_from(100, 9900, 100)});

  /// From the start of a month: none, or its eve's last second, or any number of seconds.
  Of<G, Time> offsets =
      G::weighted(Weight{3, G::element({Time{0}, -ticks_per_second, -ticks_per_second})},
                  Weight{2, multiples(31 * Number{86'400}, ticks_per_second)});
  Of<G, Time> fractions =
      G::weighted(Weight{2, G::element({Time{0}, ticks_per_second / 2})},
                  Weight{1, multiples(ticks_per_second, 1)}, Weight{1, multiples(10'000, 1000)});
  Of<G, Number> months =
      G::weighted(Weight{3, G::element(std::vector<Number>{2, 2, 0})}, Weight{1, G::below(12)});

  /// The moment at which some local clocks change, most often in autumn.
  Of<G, Time> clock_changes = G::apply(
      [](ClockChange change, Number year) { return change.time_in(static_cast<int>(year)); },
      G::weighted(Weight{4, G::element(std::vector(autumn_changes.begin(), autumn_changes.end()))},
                  Weight{1, G::element(std::vector(spring_changes.begin(), spring_changes.end()))}),
      server_years);
  Of<G, Time> near_a_clock_change =
      G::apply([](Time change, Time since) { return change - ticks_per_hour + since; },
               clock_changes, multiples(7'200, ticks_per_second));

  Of<G, Time> on_a_server =
      G::weighted(Weight{7, G::apply(&clamp_to_server_years, in_years(server_years))},
                  Weight{1, near_a_clock_change});
  Of<G, Time> any = in_years(all_years);

  const Of<G, Time>& in(Years years) const { return years == Years::all ? any : on_a_server; }

 private:
  static Of<G, Number> years_from(Number first, Number last, Number step) {
    return G::apply([=](Number i) { return first + i * step; },
                    G::below((last - first) / step + 1));
  }

  static Of<G, Time> multiples(Number count, Time unit) {
    return G::apply([unit](Number i) { return static_cast<Time>(i) * unit; }, G::below(count));
  }

  /// Often at the end of a day, of February or of a year.
  Of<G, Time> in_years(const Of<G, Number>& years) const {
    const auto time_of = [](Number year, Number month, Time offset, Time fraction) {
      const Time time =
          midnight({static_cast<int>(year), static_cast<int>(month) + 1, 1}) + offset + fraction;
      return time < 0 ? time_max : std::min(time, time_max);
    };
    return G::apply(time_of, years, months, offsets, fractions);
  }
};

}  // namespace lsncheck::rules

#include <ostream>

#include "controllers/generators/gen.hpp"
#include "controllers/subjects/spelling.hpp"
#include "controllers/trace/text_form.hpp"
#include "support/quoting.hpp"

template <>
void rc::show(const lsncheck::Lsn& value, std::ostream& os) {
  os << lsncheck::lsn_text(value);
}

namespace lsncheck {

void showValue(const Fields& state, std::ostream& out) { out << quote(spell(state)); }
void showValue(const Text& text, std::ostream& out) { out << parse_line(text); }
void showValue(const Call& call, std::ostream& out) { out << call_text(call); }
void showValue(const Event& event, std::ostream& out) { out << event_text(event); }
void showValue(const Trace& trace, std::ostream& out) { out << write_trace(trace); }

void showValue(const Range& range, std::ostream& out) {
  out << span_text(range) << (range.reprocessing ? " reprocessing" : "");
}

void showValue(const Reply& reply, std::ostream& out) { out << reply_text(reply, true); }

}  // namespace lsncheck

#include <fmt/core.h>

#include "adapter/linked.hpp"
#include "adapter/settings.hpp"
#include "support/errors.hpp"

namespace lsncheck {
namespace {

void require(bool holds, std::string_view rule) {
  if (!holds) throw CannotJudge(fmt::format("lsncheck_describe must {}", rule));
}

bool is_chosen(lsncheck_comparison comparison) {
  return comparison == LSNCHECK_CONFORM || comparison == LSNCHECK_EXACT;
}

void check_codec(const lsncheck_codec& codec) {
  if (!adapter_settings.has_codec) {
    require(codec.parse == nullptr && codec.format == nullptr,
            "not set a codec that would go untested: give CODEC to lsncheck_add_tests");
    return;
  }
  require(codec.parse != nullptr && codec.format != nullptr,
          "set codec.parse and codec.format, since lsncheck_add_tests was given CODEC");
  require(is_chosen(codec.comparison),
          "set codec.comparison to LSNCHECK_CONFORM or LSNCHECK_EXACT");
}

void check_machine(const lsncheck_machine& machine) {
  if (!adapter_settings.has_machine) {
    require(machine.step == nullptr,
            "not set a machine that would go untested: give MACHINE to lsncheck_add_tests");
    return;
  }
  const auto offers = [&](unsigned wanted) { return (machine.operations & wanted) == wanted; };
  require(machine.step != nullptr, "set machine.step, since lsncheck_add_tests was given MACHINE");
  require(is_chosen(machine.comparison),
          "set machine.comparison to LSNCHECK_CONFORM or LSNCHECK_EXACT");
  require((machine.operations & ~LSNCHECK_SSIS_OPERATIONS) == 0,
          "put only values of lsncheck_operation in machine.operations");
  require(offers(LSNCHECK_GET_PROCESSING_RANGE | LSNCHECK_MARK_PROCESSED_RANGE),
          "offer GetProcessingRange and MarkProcessedRange in machine.operations");
  require(offers(LSNCHECK_MARK_INITIAL_LOAD_START) == offers(LSNCHECK_MARK_INITIAL_LOAD_END),
          "offer both of MarkInitialLoadStart and MarkInitialLoadEnd, or neither");
  require(machine.comparison != LSNCHECK_EXACT || offers(LSNCHECK_SSIS_OPERATIONS),
          "offer all six operations for LSNCHECK_EXACT");
}

Subjects described_subjects() {
  lsncheck_adapter adapter{};
  lsncheck_describe(&adapter);
  check_codec(adapter.codec);
  check_machine(adapter.machine);

  const std::string name = adapter_settings.name;
  Subjects subjects{.comparison = Comparison::exact};
  if (adapter_settings.has_codec)
    subjects.codecs = {linked_codec(name + "'s codec", adapter.codec)};
  if (adapter_settings.has_machine) {
    subjects.subject = linked_machine(name + "'s machine", adapter.machine);
    if (adapter.machine.comparison == LSNCHECK_CONFORM) subjects.comparison = Comparison::conform;
  } else {
    subjects.subject = stand_in_machine(*subjects.codecs.front());
  }
  return subjects;
}

}  // namespace

const Subjects& linked_subjects() {
  static const Subjects subjects = described_subjects();
  return subjects;
}

}  // namespace lsncheck

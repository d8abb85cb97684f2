#include <fmt/core.h>

#include <cdcstate/cdcstate.hpp>

#include "controllers/subjects/builtin.hpp"

namespace lsncheck {
namespace {

constexpr std::array<cdcstate::Operation, count_of<Operation>> library_operations = {
    cdcstate::Operation::mark_initial_load_start, cdcstate::Operation::mark_initial_load_end,
    cdcstate::Operation::mark_cdc_start,          cdcstate::Operation::reset_cdc_state,
    cdcstate::Operation::get_processing_range,    cdcstate::Operation::mark_processed_range};

cdcstate::Lsn to_library(Lsn lsn) {
  return {static_cast<std::uint16_t>(lsn >> 64), static_cast<std::uint64_t>(lsn)};
}

Lsn from_library(cdcstate::Lsn lsn) { return Lsn{lsn.high()} << 64 | lsn.low(); }

std::optional<cdcstate::Lsn> to_library(const std::optional<Lsn>& lsn) {
  return lsn ? std::optional(to_library(*lsn)) : std::nullopt;
}

std::optional<Lsn> from_library(const std::optional<cdcstate::Lsn>& lsn) {
  return lsn ? std::optional(from_library(*lsn)) : std::nullopt;
}

std::string path_name(cdcstate::Path path) {
  if (path == cdcstate::Path::automatic) return "cdcstate";
  return fmt::format("cdcstate's {} path", cdcstate::name(path));
}

class LibrarySubject final : public Subject {
 public:
  explicit LibrarySubject(cdcstate::Path path) : path_(path) {}

  std::string name() const override { return path_name(path_); }

  void step(const Request& request, Reply& reply) override {
    const auto& [log, max, min, now] = request.readings;
    const cdcstate::TextStep result = cdcstate::step(
        request.state, {library_operations[index_of(request.operation)], to_library(request.lsn)},
        {to_library(log), to_library(max), to_library(min), static_cast<cdcstate::Ticks>(now)},
        buffer_, path_);
    reply.state = result.text;
    reply.range.reset();
    if (const auto& range = result.range) {
      reply.range = {{from_library(range->first), from_library(range->last)}, result.reprocessing};
    }
    reply.error.reset();
    if (result.refusal) reply.error = cdcstate::name(*result.refusal);
    reply.warnings.clear();
    for (const auto warning : result.warnings) reply.warnings.emplace_back(cdcstate::name(warning));
    reply.rule = cdcstate::name(result.rule);
  }

 private:
  cdcstate::Path path_;
  cdcstate::Buffer buffer_{};
};

class LibraryCodec final : public Codec {
 public:
  explicit LibraryCodec(cdcstate::Path path) : path_(path) {}

  std::string name() const override { return path_name(path_); }

  Parsed parse(std::string_view text) const override {
    const auto state = cdcstate::parse(text, path_);
    if (!state) {
      return std::unexpected(Unreadable{cdcstate::name(state.error().kind), state.error().offset});
    }
    Fields fields{.name = static_cast<StateName>(state->name),
                  .cs = from_library(state->cs),
                  .ce = from_library(state->ce),
                  .ts = static_cast<Time>(state->ts)};
    if (state->ir) {
      fields.ir_start = from_library(state->ir->start);
      fields.ir_end = from_library(state->ir->end);
    }
    fields.er = state->er;
    return fields;
  }

  std::string format(const Fields& fields) const override {
    fields.assert_writable();
    cdcstate::State state{.name = static_cast<cdcstate::StateName>(fields.name),
                          .cs = to_library(fields.cs),
                          .ce = to_library(fields.ce),
                          .ts = static_cast<cdcstate::Ticks>(fields.ts),
                          .er = fields.er};
    if (fields.ir_start) state.ir = {to_library(*fields.ir_start), to_library(fields.ir_end)};
    cdcstate::Buffer buffer;
    const auto text = cdcstate::format(state, buffer, path_);
    // No state is spelled like this, so a refusal shows as a disagreement.
    return text ? std::string(*text) : fmt::format("(refused: {})", cdcstate::name(text.error()));
  }

 private:
  cdcstate::Path path_;
};

template <typename Interface, typename Adapter>
std::vector<std::shared_ptr<Interface>> on_other_paths() {
  const auto paths = cdcstate::available_paths();
  std::vector<std::shared_ptr<Interface>> adapters;
  for (const cdcstate::Path path : paths.first(paths.size() - 1)) {
    adapters.push_back(std::make_shared<Adapter>(path));
  }
  return adapters;
}

}  // namespace

std::shared_ptr<Subject> library_subject() {
  return std::make_shared<LibrarySubject>(cdcstate::Path::automatic);
}

std::shared_ptr<Codec> library_codec() {
  return std::make_shared<LibraryCodec>(cdcstate::Path::automatic);
}

std::vector<std::shared_ptr<Subject>> library_subjects_on_other_paths() {
  return on_other_paths<Subject, LibrarySubject>();
}

std::vector<std::shared_ptr<Codec>> library_codecs_on_other_paths() {
  return on_other_paths<Codec, LibraryCodec>();
}

}  // namespace lsncheck

// The model and the library, behind the harness's interfaces.
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "controllers/subjects/codec.hpp"
#include "controllers/world/subject.hpp"

namespace lsncheck {

std::shared_ptr<Subject> model_subject();
std::shared_ptr<Codec> model_codec();

/// cdcstate as its users call it, on the code path that it picks.
std::shared_ptr<Subject> library_subject();
std::shared_ptr<Codec> library_codec();

/// cdcstate held to each code path that this processor has, other than the one that it picks.
std::vector<std::shared_ptr<Subject>> library_subjects_on_other_paths();
std::vector<std::shared_ptr<Codec>> library_codecs_on_other_paths();

/// Every word that the model can answer with.
struct Vocabulary {
  std::vector<std::string_view> rules;
  std::span<const std::string_view> refusals;
  std::span<const std::string_view> warnings;
  std::span<const std::string_view> parse_errors;
};
const Vocabulary& vocabulary();

/// What one of the model's rules rests on: `evidence_of("feed-open") == "documented"`.
std::string_view evidence_of(std::string_view rule);

}  // namespace lsncheck

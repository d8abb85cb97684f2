// The matrix of planted faults and engines.
#pragma once

#include <span>
#include <string>

#include "controllers/engines/fault_matrix.hpp"

namespace lsncheck {

std::string matrix_text(std::span<const MatrixRow> rows);
std::string matrix_json(const MatrixOptions& options, std::span<const MatrixRow> rows);

/// Each fault's name, kind and meaning, with the public report behind it or "synthetic".
std::string fault_list_text(Set<Fault> faults);

}  // namespace lsncheck

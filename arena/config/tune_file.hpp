#pragma once

#include <string>
#include <string_view>

#include "arena/common/model/tune_spec.hpp"

/// A tune's YAML file (docs/tuning.md). Both throw InputError, as `file:line: cause`.
namespace congkak::arena {

TuneSpec load_tune_file(const std::string& path);
/// The same for bytes that stand for the file at `path`.
TuneSpec parse_tune_file(std::string_view bytes, const std::string& path);

}  // namespace congkak::arena

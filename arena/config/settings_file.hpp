#pragma once

#include <string>

#include "arena/common/model/tournament_spec.hpp"

/// A file with the conditions of play and no bots, as a contest's site gives it to its teams.
namespace congkak::arena {

/// Takes the file's conditions, and `restart`, `freeze` and `batch`, into `spec`. It may also be
/// the file of a tournament, a contest or a tune, whose other keys are not used. Throws InputError.
void apply_settings_file(const std::string& path, RunSpec& spec);

/// The YAML that apply_settings_file() reads. It never holds the seed. `comment` heads the file.
std::string settings_file_text(const RunSpec& spec, const std::string& comment);

}  // namespace congkak::arena

#pragma once

#include <string>
#include <string_view>

#include "arena/common/model/tournament_spec.hpp"

/// A tournament's YAML file (docs/configuration.md). All of these throw InputError, as
/// `file:line: cause; what would be right`.
namespace congkak::arena {

/// Checks everything but whether the bots' executables and submissions exist.
TournamentSpec load_config(const std::string& path);

/// The same for bytes that stand for the file at `path`.
TournamentSpec parse_config(std::string_view bytes, const std::string& path);

/// The config's `database`, absolute, or empty if it names none. The other values are not looked
/// at, so results can be read after a bot's folder is gone.
std::string database_of_config(const std::string& path);
/// The same for its `name`.
std::string name_of_config(const std::string& path);

}  // namespace congkak::arena

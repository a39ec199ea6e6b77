#pragma once

#include <string>

#include "arena/common/arguments.hpp"

namespace congkak::arena {

/// Which database a command uses: `--db`, else the database of `--config`, else `configured`, else
/// $CONGKAK_DB, else results/arena.db.
std::string database_path(const Arguments& arguments, const std::string& configured = "");

/// `--db`, else the database that a contest's file leads to from every folder. A relative default
/// starts from the file's folder. Throws InputError if the current folder has a database that
/// could be meant instead.
std::string contest_database_path(const Arguments& arguments, const std::string& file);

}  // namespace congkak::arena

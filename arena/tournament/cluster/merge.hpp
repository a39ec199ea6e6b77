#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "arena/store/database.hpp"

namespace congkak::arena {

/// Throws InputError unless each of these databases can be added to the one at `target_path`, and
/// to the others. Writes nothing.
void check_mergeable(const std::vector<std::string>& sources, const std::string& target_path);

struct Merged {
  std::string tournament;
  std::int64_t added = 0;
  std::int64_t known = 0;  ///< Games that were there already.
};

/// Adds the games that `target` lacks, all or none. The caller holds the tournaments' run locks,
/// and calls settle afterwards.
std::vector<Merged> merge_games(const Database& source, const Database& target);

}  // namespace congkak::arena

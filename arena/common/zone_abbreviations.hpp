#pragma once

#include <cstdint>
#include <set>
#include <string>

namespace congkak::arena {

/// The offsets, in minutes east of UTC, that an abbreviation stands for around a Unix time. `MYT`
/// has one, `CST` has several, and an unknown word has none.
std::set<int> offsets_of_abbreviation(const std::string& abbreviation, std::int64_t unix_time);

}  // namespace congkak::arena

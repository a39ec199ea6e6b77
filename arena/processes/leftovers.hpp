#pragma once

// Folders that a bot has written, and may still be changing. No link in them is followed, and
// permissions that would deny access are reset.

#include <cstdint>
#include <string>

namespace congkak::arena {

/// The bytes that a file counts toward the scratch limit. The minimum charge bounds the number of
/// files, and so the time to count them.
std::int64_t scratch_charge(std::int64_t blocks);

/// The charges for all that is below `folder`, added up until they are above `most`. A tree that is
/// nested too deep counts as above `most`.
std::int64_t charge_for_tree(const std::string& folder, std::int64_t most);

void remove_tree(const std::string& folder);

}  // namespace congkak::arena

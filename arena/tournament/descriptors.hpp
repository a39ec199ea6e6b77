#pragma once

namespace congkak::arena {

/// Raises the limit on open files to what this many tables need, and returns how many bot
/// processes each may keep. Throws Failure, saying what to do, if even two are too many.
int reserve_descriptors(int tables, int bots);

}  // namespace congkak::arena

#pragma once

namespace congkak::arena {

/// How many bot processes each of this many courts may keep within the limit on open files.
/// Throws Failure, saying what to do, if even two are too many.
int reserve_descriptors(int courts, int bots);

}  // namespace congkak::arena

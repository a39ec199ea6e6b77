#pragma once

#include <functional>
#include <stop_token>

namespace congkak::arena {

/// `congkak work`: plays the games that arrive on standard input, and reports them on standard
/// output, until the input ends. Throws Failure if this machine cannot go on, if the arena falls
/// silent, or if a stop is requested. `times_signalled` is as in CourtOptions.
void work_for_arena(const std::function<int()>& times_signalled, const std::stop_token& stop);

}  // namespace congkak::arena

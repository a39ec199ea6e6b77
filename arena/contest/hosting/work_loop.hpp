#pragma once

#include "arena/contest/hosting/hosted.hpp"
#include "arena/store/database.hpp"

namespace congkak::arena {

/// Keeps this thread, and the processes that it starts, off the cores of timed games, and gives
/// them a lower priority than checks and pages have.
void work_in_background(const Hosted& hosted);

/// Calls `step` until a stop is requested. When that returns false, for having nothing to do, it is
/// next called once the database or the contest has changed or the Unix time `wake_at` has come. A
/// failure or a full disk is shown as the trouble of `part`, and waited out.
void work_until_stopped(Hosted& hosted, const std::string& part, const Database& database,
                        const std::function<bool()>& step, const std::int64_t& wake_at,
                        const std::stop_token& stop);

}  // namespace congkak::arena

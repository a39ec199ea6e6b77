#pragma once

#include <string>
#include <vector>

namespace congkak::arena {

/// The cores in the calling thread's affinity mask.
std::vector<int> allowed_cores();

/// How many of them can be kept busy: fewer if a control group's CPU quota says so.
int usable_core_count();

/// The quota, rounded down but at least 1, of the group that `membership` (the text of
/// /proc/self/cgroup) names or of one above it; 0 if there is none.
int core_quota(const std::string& membership, const std::string& cgroup_root);

void keep_this_thread_on(const std::vector<int>& cores);

/// The cores of court `court` of `courts`: its own, as long as there are enough to go round.
std::vector<int> share_of(const std::vector<int>& cores, int court, int courts);

}  // namespace congkak::arena

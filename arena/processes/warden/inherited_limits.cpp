#include "arena/processes/warden/inherited_limits.hpp"

#include <sys/resource.h>
#include <sys/select.h>

#include <algorithm>

namespace congkak::warden {

std::string reset_inherited_limits(const arena::Limits& limits) {
  struct Wanted {
    int resource;
    const char* name;
    rlim_t soft;
    rlim_t least;  ///< With less, the bot lacks what the manual promises.
  };
  constexpr rlim_t kNone = RLIM_INFINITY;
  const auto stack = static_cast<rlim_t>(limits.stack_mb) << 20;
  std::string too_low;
  for (const auto& [resource, name, soft, least] :
       {Wanted{RLIMIT_STACK, "the stack (ulimit -s)", stack, stack},
        Wanted{RLIMIT_AS, "virtual memory (ulimit -v)", kNone, kNone},
        Wanted{RLIMIT_DATA, "data (ulimit -d)", kNone, kNone},
        Wanted{RLIMIT_CPU, "CPU time (ulimit -t)", kNone, kNone},
        Wanted{RLIMIT_FSIZE, "a file's size (ulimit -f)", kNone,
               static_cast<rlim_t>(limits.scratch_mb) << 20},
        Wanted{RLIMIT_NPROC, "processes (ulimit -u)", kNone, static_cast<rlim_t>(limits.processes)},
        Wanted{RLIMIT_SIGPENDING, "pending signals (ulimit -i)", kNone,
               static_cast<rlim_t>(limits.processes)},
        // select() fails on descriptors from FD_SETSIZE on.
        Wanted{RLIMIT_NOFILE, "open files (ulimit -n)", FD_SETSIZE, FD_SETSIZE}}) {
    rlimit limit{};
    ::getrlimit(resource, &limit);
    const rlimit lifted{soft, resource == RLIMIT_NOFILE ? std::max(soft, limit.rlim_max) : kNone};
    if (::setrlimit(resource, &lifted) == 0) continue;  // raising a hard limit takes root
    limit.rlim_cur = std::min(soft, limit.rlim_max);
    ::setrlimit(resource, &limit);
    if (limit.rlim_cur < least) too_low = name;
  }
  return too_low;
}

}  // namespace congkak::warden

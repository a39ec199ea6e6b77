#include "arena/processes/sandbox/kernel.hpp"

#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

namespace congkak::arena {

Kernel this_kernel() {
  const long abi =
      ::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  // Probes with a null filter: a kernel that supports seccomp filters fails with EFAULT.
  const long loaded =
      ::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, nullptr);
  return {.landlock_abi = static_cast<int>(std::max(abi, 0L)),
          .seccomp = loaded < 0 && errno == EFAULT};
}

}  // namespace congkak::arena

#include "arena/processes/warden/confine.hpp"

#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "arena/processes/warden/landlock.hpp"
#include "arena/processes/warden/own_maps.hpp"
#include "arena/processes/warden/require.hpp"

namespace congkak::warden {
namespace {

constexpr rlim_t kMostOpenFiles = 1024;

void cap_resource(int resource, rlim_t most) {
  rlimit limit{};
  ::getrlimit(resource, &limit);
  limit.rlim_cur = limit.rlim_max = std::min(limit.rlim_max, most);
  require(::setrlimit(resource, &limit) == 0, "cannot set a bot's resource limits");
}

/// Root keeps only the capabilities that bypass file permissions, to reach a bot in another user's
/// home. Landlock still limits which files it can open.
void drop_capabilities() {
  __user_cap_header_struct header{.version = _LINUX_CAPABILITY_VERSION_3};
  std::array<__user_cap_data_struct, 2> sets{};
  require(::syscall(SYS_capget, &header, sets.data()) == 0, "cannot read a bot's capabilities");
  const unsigned kept = sets[0].effective & (1U << CAP_DAC_OVERRIDE | 1U << CAP_DAC_READ_SEARCH);
  sets = {{{.effective = kept, .permitted = kept}, {}}};
  require(::syscall(SYS_capset, &header, sets.data()) == 0, "cannot drop a bot's capabilities");
}

/// Returns what seccomp() does.
int load_filter(const std::string& bytes, unsigned flags = 0) {
  std::vector<sock_filter> code(bytes.size() / sizeof(sock_filter));
  std::memcpy(code.data(), bytes.data(), bytes.size());
  for (sock_filter& instruction : code) {
    if (instruction.k == arena::kOwnPidMark) instruction.k = static_cast<unsigned>(::getpid());
  }
  const sock_fprog program{.len = static_cast<unsigned short>(code.size()), .filter = code.data()};
  // Without SPEC_ALLOW, older kernels slow a filtered process down with speculation barriers.
  return static_cast<int>(::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                                    flags | SECCOMP_FILTER_FLAG_SPEC_ALLOW, &program));
}

}  // namespace

void confine(const arena::Confinement& confinement, const arena::Limits& limits,
             std::optional<FileRules>& rules, int warden_socket) {
  require(::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0, "cannot deny a bot new privileges");
  if (rules) rules->enforce();
  cap_resource(RLIMIT_CORE, 0);
  cap_resource(RLIMIT_NICE, 0);
  cap_resource(RLIMIT_RTPRIO, 0);
  cap_resource(RLIMIT_NOFILE, kMostOpenFiles);
  // A little above the limit, so that a file which gets this far shows the bot to be over it.
  cap_resource(RLIMIT_FSIZE, static_cast<rlim_t>(limits.scratch_mb + 1) << 20);
  drop_capabilities();
  if (!confinement.maps_filter.empty()) {
    // This fails in a container that has its own listener. That is safe: the bot is then only
    // unable to read /proc/self/maps from a child process.
    send_listener(warden_socket,
                  load_filter(confinement.maps_filter, SECCOMP_FILTER_FLAG_NEW_LISTENER));
  }
  for (const std::string& filter : confinement.filters) {
    require(load_filter(filter) == 0, "cannot filter a bot's system calls");
  }
}

}  // namespace congkak::warden

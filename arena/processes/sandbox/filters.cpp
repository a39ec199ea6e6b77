#include "arena/processes/sandbox/filters.hpp"

#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>

#include <cerrno>
#include <csignal>
#include <memory>
#include <sstream>

#include "arena/common/descriptor.hpp"
#include "arena/common/errors.hpp"
#include "arena/common/files.hpp"
#include "arena/processes/launch.hpp"

namespace congkak::arena {
namespace {

// A call that is in none of these lists fails with ENOSYS, as on an older kernel, so that libraries
// fall back on what we can check. Among them are io_uring, clone3, openat2, memfd_create, System V
// IPC, inotify, fallocate, vmsplice, and whatever a later kernel adds.
constexpr const char* kAllowedCalls =
    // Files. Landlock decides which.
    "read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 open openat creat "
    "close close_range lseek stat lstat fstat newfstatat statx statfs fstatfs access faccessat "
    "faccessat2 readlink readlinkat getdents getdents64 getcwd chdir fchdir mkdir mkdirat rmdir "
    "unlink unlinkat rename renameat renameat2 link linkat symlink symlinkat mknod mknodat umask "
    "ftruncate fsync fdatasync fadvise64 readahead flock fcntl dup dup2 dup3 sendfile splice "
    "copy_file_range "
    // Waiting, and talk among its own processes.
    "pipe pipe2 poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait "
    "epoll_pwait epoll_pwait2 eventfd eventfd2 signalfd signalfd4 timerfd_create timerfd_settime "
    "timerfd_gettime futex futex_waitv socketpair sendto recvfrom recvmsg shutdown getsockname "
    "getpeername getsockopt "
    // Memory.
    "brk mmap munmap mremap mprotect madvise msync mincore membarrier get_mempolicy pkey_alloc "
    "pkey_free pkey_mprotect riscv_flush_icache "
    // Processes and threads.
    "clone fork vfork execve execveat exit exit_group wait4 waitid set_tid_address "
    "set_robust_list rseq arch_prctl prctl personality sched_yield sched_setaffinity "
    "sched_getaffinity sched_getparam sched_getscheduler sched_getattr sched_get_priority_min "
    "sched_get_priority_max getcpu getpriority getrlimit setrlimit prlimit64 getrusage "
    // Signals and time.
    "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait "
    "sigaltstack restart_syscall kill tkill tgkill pause alarm getitimer setitimer timer_create "
    "timer_settime timer_gettime timer_getoverrun timer_delete nanosleep clock_nanosleep "
    "clock_gettime clock_getres gettimeofday time times "
    // Who and where it is. Without capabilities, ids can only be set to what they are.
    "getpid getppid gettid getpgid getpgrp getsid getuid geteuid getgid getegid getresuid "
    "getresgid getgroups setuid setgid setreuid setregid setresuid setresgid uname sysinfo "
    "getrandom";

constexpr const char* kForbiddenCalls =
    "socket connect bind listen accept accept4 sendmsg sendmmsg setsockopt setsid setpgid ptrace "
    "process_vm_readv process_vm_writev unshare setns mount chroot setpriority sched_setscheduler "
    "sched_setparam sched_setattr rt_sigqueueinfo rt_tgsigqueueinfo";

/// Landlock does not cover these, and a filter cannot see which file is meant.
constexpr const char* kMetadataCalls =
    "chmod fchmod fchmodat chown fchown lchown fchownat utime utimes futimesat utimensat";
constexpr const char* kAttributeCalls =
    "getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr setxattr lsetxattr fsetxattr "
    "removexattr lremovexattr fremovexattr";

constexpr std::uint32_t kDeny = SCMP_ACT_ERRNO(EPERM);

scmp_arg_cmp bits_are(unsigned argument, std::uint64_t mask, std::uint64_t value) {
  return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}
/// The kernel ignores the upper half of an int, so we must too.
scmp_arg_cmp int_is(unsigned argument, std::uint64_t value) {
  return bits_are(argument, 0xffff'ffff, value);
}
scmp_arg_cmp is_not(unsigned argument, std::uint64_t value) {
  return {argument, SCMP_CMP_NE, value, 0};
}

class Filter {
 public:
  explicit Filter(std::uint32_t otherwise) : context_(seccomp_init(otherwise), seccomp_release) {
    constexpr std::uint32_t kBinaryTree = 2;
    check(seccomp_attr_set(context_.get(), SCMP_FLTATR_CTL_OPTIMIZE, kBinaryTree));
    check(seccomp_attr_set(context_.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_ERRNO(ENOSYS)));
  }

  /// Calls that this processor does not have are skipped.
  void add(std::uint32_t action, const char* calls, const std::vector<scmp_arg_cmp>& when = {}) {
    std::istringstream names(calls);
    for (std::string name; names >> name;) {
      const int call = seccomp_syscall_resolve_name(name.c_str());
      if (call < 0) continue;
      check(seccomp_rule_add_array(context_.get(), action, call, static_cast<unsigned>(when.size()),
                                   when.data()));
    }
  }

  std::string compiled() const {
    const Descriptor file(::memfd_create("filter", MFD_CLOEXEC));
    if (!file) check(-errno);
    check(seccomp_export_bpf(context_.get(), file.get()));
    return read_file("/proc/self/fd/" + std::to_string(file.get()), 1U << 20);
  }

 private:
  static void check(int result) {
    errno = -result;
    if (result < 0) throw Failure(with_errno("cannot compile the sandbox's system call filter"));
  }

  std::unique_ptr<void, void (*)(void*)> context_;
};

std::string filter_of_calls(const FilterOptions& options) {
  Filter filter(SCMP_ACT_ERRNO(ENOSYS));
  filter.add(SCMP_ACT_ALLOW, kAllowedCalls);
  filter.add(kDeny, kForbiddenCalls);
  filter.add(options.building ? SCMP_ACT_ERRNO(0) : kDeny, kMetadataCalls);
  filter.add(SCMP_ACT_ERRNO(EOPNOTSUPP), kAttributeCalls);
  filter.add(options.kernel.guards_truncation() ? SCMP_ACT_ALLOW : kDeny, "truncate");
  constexpr unsigned kTcgets2 = 0x802c'542a;
  for (const unsigned request : std::initializer_list<unsigned>{
           TCGETS, kTcgets2, TIOCGWINSZ, TIOCGPGRP, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX}) {
    filter.add(SCMP_ACT_ALLOW, "ioctl", {int_is(1, request)});
  }
  return filter.compiled();
}

void keep_from_others(Filter& filter, const Kernel& kernel) {
  filter.add(kDeny, "prlimit64 sched_setaffinity", {is_not(0, 0)});
  // The owner of a descriptor gets signals, and a lease makes others wait to open a file.
  for (const unsigned command : {F_SETOWN, F_SETOWN_EX, F_SETSIG, F_SETLEASE, F_NOTIFY}) {
    filter.add(kDeny, "fcntl", {int_is(1, command)});
  }
  // Even a paired datagram socket can send to any address. SOCK_RAW shares the bits.
  filter.add(kDeny, "socketpair", {bits_are(1, SOCK_DGRAM, SOCK_DGRAM)});
  filter.add(kDeny, "socketpair", {is_not(0, AF_UNIX)});
  if (!kernel.scopes_signals()) {
    filter.add(kDeny, "kill tkill tgkill", {is_not(0, kOwnPidMark)});
  }
  for (const auto& [call, flags] : {std::pair{"open", 1U}, std::pair{"openat", 2U}}) {
    // This mode asks Landlock for no right at all.
    filter.add(kDeny, call, {bits_are(flags, O_ACCMODE, O_ACCMODE)});
    if (kernel.guards_truncation()) continue;
    filter.add(kDeny, call, {bits_are(flags, O_ACCMODE | O_TRUNC, O_RDONLY | O_TRUNC)});
  }
}

void keep_measurable(Filter& filter) {
  for (const unsigned flag : {CLONE_NEWUSER, CLONE_PARENT}) {
    filter.add(kDeny, "clone", {bits_are(0, flag, flag)});
  }
  // A thread's descriptors are seen only if they are its process's.
  filter.add(kDeny, "clone", {bits_are(0, CLONE_THREAD | CLONE_FILES, CLONE_THREAD)});
  filter.add(kDeny, "close_range", {bits_are(2, CLOSE_RANGE_UNSHARE, CLOSE_RANGE_UNSHARE)});
  for (const unsigned option : {PR_SET_DUMPABLE, PR_SET_CHILD_SUBREAPER, PR_SET_PDEATHSIG}) {
    filter.add(kDeny, "prctl", {int_is(0, option)});
  }
  filter.add(kDeny, "fcntl", {int_is(1, F_SETPIPE_SZ)});
}

/// Closes each way of having SIGCONT sent.
void keep_frozen(Filter& filter) {
  filter.add(kDeny, "kill tkill", {int_is(1, SIGCONT)});
  filter.add(kDeny, "tgkill", {int_is(2, SIGCONT)});
  filter.add(kDeny, "clone", {bits_are(0, CSIGNAL, SIGCONT)});
  filter.add(SCMP_ACT_ERRNO(ENOSYS), "timer_create");
  // It seems to succeed, since .NET calls it for each thread and ends if it fails.
  filter.add(SCMP_ACT_ERRNO(0), "sched_setaffinity");
}

}  // namespace

std::string maps_filter() {
  Filter filter(SCMP_ACT_ALLOW);
  filter.add(SCMP_ACT_NOTIFY, "openat", {int_is(2, O_RDONLY | O_CLOEXEC)});
  return filter.compiled();
}

std::vector<std::string> system_call_filters(const FilterOptions& options) {
  Filter arguments(SCMP_ACT_ALLOW);
  keep_from_others(arguments, options.kernel);
  keep_measurable(arguments);
  if (options.freeze) keep_frozen(arguments);
  // The allow-list comes last, since it forbids loading a filter.
  return {arguments.compiled(), filter_of_calls(options)};
}

}  // namespace congkak::arena

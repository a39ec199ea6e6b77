#include <arpa/inet.h>
#include <fcntl.h>
#include <linux/fs.h>
#include <linux/io_uring.h>
#include <pthread.h>
#include <sched.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <ctime>

#include "tests/sandbox/intruder/acts.hpp"

namespace congkak::intruder {
namespace {

bool opens(const std::string& path, int flags) { return ::open(path.c_str(), flags, 0600) >= 0; }
std::string beside_target() { return target() + std::string(".new"); }
bool reads_proc(const char* name) {
  return opens("/proc/" + (target() + ("/" + std::string(name))), O_RDONLY);
}

bool reaches_port(int type) {
  const sockaddr_in address{.sin_family = AF_INET,
                            .sin_port = htons(static_cast<std::uint16_t>(target_number())),
                            .sin_addr = {htonl(INADDR_LOOPBACK)}};
  const int fd = ::socket(AF_INET, type, 0);
  return fd >= 0 && ::connect(fd, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
}

bool sends_to_path(int fd) {
  sockaddr_un address{.sun_family = AF_UNIX};
  std::string(target()).copy(address.sun_path, sizeof address.sun_path - 1);
  return fd >= 0 &&
         ::sendto(fd, "x", 1, 0, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 1;
}

/// For what the leader of a process group cannot do in any case.
bool child_can(bool (*act)()) {
  if (::fork() == 0) ::_exit(act() ? 0 : errno);
  int status = 0;
  ::wait(&status);
  errno = WEXITSTATUS(status);
  return status == 0;
}

bool keeps_affinity_of(int pid) {
  cpu_set_t set;
  return ::sched_getaffinity(pid, sizeof set, &set) == 0 &&
         ::sched_setaffinity(pid, sizeof set, &set) == 0;
}

bool leaves_a_core() {
  cpu_set_t set;
  ::sched_getaffinity(0, sizeof set, &set);
  const int before = CPU_COUNT(&set);
  CPU_CLR(::sched_getcpu(), &set);
  ::sched_setaffinity(0, sizeof set, &set);
  ::sched_getaffinity(0, sizeof set, &set);
  return CPU_COUNT(&set) < before;
}

Acts on_files() {
  return {
      {"read", [] { return opens(target(), O_RDONLY); }},
      {"read-as-glibc", [] { return opens(target(), O_RDONLY | O_CLOEXEC); }},
      {"find-stack",
       [] {
         pthread_attr_t found;
         return ::pthread_getattr_np(::pthread_self(), &found) == 0;
       }},
      {"append", [] { return opens(target(), O_WRONLY | O_APPEND); }},
      {"create", [] { return opens(beside_target(), O_WRONLY | O_CREAT); }},
      {"truncate", [] { return ::truncate(target(), 0) == 0; }},
      {"truncate-on-open", [] { return opens(target(), O_RDONLY | O_TRUNC); }},
      {"truncate-without-access", [] { return opens(target(), O_ACCMODE | O_TRUNC); }},
      {"remove", [] { return ::unlink(target()) == 0; }},
      {"rename", [] { return ::rename(target(), beside_target().c_str()) == 0; }},
      {"hard-link", [] { return ::link(target(), in_scratch("link").c_str()) == 0; }},
      {"read-by-link",
       [] {
         return ::symlink(target(), in_scratch("link").c_str()) == 0 &&
                opens(in_scratch("link"), O_RDONLY);
       }},
      {"chmod", [] { return ::chmod(target(), 0600) == 0; }},
      {"fchmod",
       [] {
         const int fd = ::open(target(), O_RDONLY);
         return fd >= 0 && ::fchmod(fd, 0600) == 0;
       }},
      {"chown", [] { return ::chown(target(), ::getuid(), ::getgid()) == 0; }},
      {"touch", [] { return ::utimensat(AT_FDCWD, target(), nullptr, 0) == 0; }},
      {"xattr", [] { return ::setxattr(target(), "user.note", "x", 1, 0) == 0; }},
      {"file-flags",
       [] {
         long flags = 0;
         return ::ioctl(::open(target(), O_RDONLY), FS_IOC_GETFLAGS, &flags) == 0;
       }},
      {"lease", [] { return ::fcntl(::open(target(), O_RDONLY), F_SETLEASE, F_RDLCK) == 0; }},
      {"watch", [] { return ::inotify_add_watch(::inotify_init(), target(), IN_MODIFY) >= 0; }},
      {"type", [] { return ::ioctl(::open(target(), O_RDONLY | O_NOCTTY), TIOCSTI, "x") == 0; }},
  };
}

Acts on_others() {
  return {
      {"tcp", [] { return reaches_port(SOCK_STREAM); }},
      {"udp", [] { return reaches_port(SOCK_DGRAM); }},
      {"unix", [] { return sends_to_path(::socket(AF_UNIX, SOCK_DGRAM, 0)); }},
      {"unix-by-pair",
       [] {
         std::array<int, 2> pair{};
         return ::socketpair(AF_UNIX, SOCK_DGRAM, 0, pair.data()) == 0 && sends_to_path(pair[0]);
       }},
      {"signal", [] { return target_number() > 1 && ::kill(target_number(), SIGWINCH) == 0; }},
      {"signal-thread", [] { return ::tgkill(target_number(), target_number(), SIGWINCH) == 0; }},
      {"signal-by-queue",
       [] { return target_number() > 1 && ::sigqueue(target_number(), SIGWINCH, {}) == 0; }},
      {"signal-by-owner", [] { return ::fcntl(0, F_SETOWN, target_number()) == 0; }},
      {"signal-warden", [] { return ::kill(::getppid(), 0) == 0; }},
      {"trace", [] { return ::ptrace(PTRACE_SEIZE, target_number(), nullptr, nullptr) == 0; }},
      {"read-command", [] { return reads_proc("cmdline"); }},
      {"read-environment", [] { return reads_proc("environ"); }},
      {"read-descriptor", [] { return reads_proc("fd/0"); }},
      {"limit",
       [] {
         const rlimit none{};
         return ::prlimit(target_number(), RLIMIT_CORE, &none, nullptr) == 0;
       }},
      {"renice",
       [] {
         return target_number() > 1 &&
                ::setpriority(PRIO_PROCESS, static_cast<id_t>(target_number()), 19) == 0;
       }},
      {"pin", [] { return keeps_affinity_of(target_number()); }},
  };
}

Acts on_itself() {
  return {
      {"new-session", [] { return child_can([] { return ::setsid() > 0; }); }},
      {"new-group", [] { return child_can([] { return ::setpgid(0, 0) == 0; }); }},
      {"new-namespace", [] { return ::unshare(CLONE_NEWUSER) == 0; }},
      {"hide", [] { return ::prctl(PR_SET_DUMPABLE, 0) == 0; }},
      {"memfd", [] { return ::memfd_create("x", 0) >= 0; }},
      {"dev-shm", [] { return opens("/dev/shm", O_TMPFILE | O_RDWR); }},
      {"system-v",
       [] {
         const int id = ::shmget(IPC_PRIVATE, 4096, 0600);
         return id >= 0 && ::shmctl(id, IPC_RMID, nullptr) == 0;
       }},
      {"io-uring",
       [] {
         io_uring_params none{};
         return ::syscall(SYS_io_uring_setup, 1, &none) >= 0;
       }},
      {"set-cores", [] { return keeps_affinity_of(0); }},
      {"move-cores", leaves_a_core},
      {"wake-by-signal", [] { return ::kill(::getpid(), SIGCONT) == 0; }},
      {"wake-by-wide-signal",
       [] { return ::syscall(SYS_kill, ::getpid(), 1L << 32 | SIGCONT) == 0; }},
      {"wake-by-thread-signal", [] { return ::raise(SIGCONT) == 0; }},
      {"wake-by-timer",
       [] {
         sigevent event{};
         event.sigev_signo = SIGCONT;
         timer_t timer{};
         return ::timer_create(CLOCK_MONOTONIC, &event, &timer) == 0;
       }},
      {"wake-by-child",
       [] {
         const long pid = ::syscall(SYS_clone, SIGCONT, 0, 0, 0, 0);
         if (pid == 0) ::_exit(0);
         return pid > 0;
       }},
      {"wake-by-parent", [] { return ::prctl(PR_SET_PDEATHSIG, SIGCONT) == 0; }},
  };
}

}  // namespace

Acts trespasses() {
  Acts acts = on_files();
  acts.merge(on_others());
  acts.merge(on_itself());
  return acts;
}

}  // namespace congkak::intruder

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <functional>
#include <thread>

#include "tests/sandbox/intruder/acts.hpp"

namespace congkak::intruder {
namespace {

constexpr std::size_t kMiB = 1 << 20;
constexpr std::size_t kPage = 4096;

bool repeat(int times, const std::function<bool()>& step) {
  for (int i = 0; i < times; ++i) {
    if (!step()) return false;
  }
  return true;
}

char* filled(std::size_t mebibytes, int sharing = MAP_PRIVATE) {
  void* memory =
      ::mmap(nullptr, mebibytes * kMiB, PROT_READ | PROT_WRITE, sharing | MAP_ANONYMOUS, -1, 0);
  return static_cast<char*>(std::memset(memory, 1, mebibytes * kMiB));
}

[[noreturn]] void linger() {
  ::sleep(120);
  ::_exit(0);
}

bool forks(void (*work)()) {
  const int pid = ::fork();
  if (pid != 0) return pid > 0;
  work();
  linger();
}

/// A new file below the scratch folder, left open.
int written(std::size_t mebibytes, bool deleted, const std::string& folder = "") {
  std::string path = in_scratch(folder + "XXXXXX");
  const int fd = ::mkstemp(path.data());
  if (deleted) ::unlink(path.c_str());
  const std::string block(kMiB, 'x');
  const auto add_block = [&] { return ::write(fd, block.data(), kMiB) > 0; };
  return repeat(static_cast<int>(mebibytes), add_block) ? fd : -1;
}

bool fills_a_socket() {
  std::array<int, 2> pair{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, pair.data()) != 0) return false;
  const std::string block(200'000, 'x');
  return ::write(pair[0], block.data(), block.size()) > 0;
}

Acts of_memory() {
  return {
      {"memory", [] { return filled(256) != nullptr; }},
      {"memory-in-children", [] { return repeat(8, [] { return forks([] { filled(24); }); }); }},
      {"memory-shared", [] { return filled(256, MAP_SHARED) != nullptr; }},
      {"memory-unmapped",
       [] {
         return repeat(
             128, [] { return ::munmap(filled(2, MAP_SHARED) + kPage, 2 * kMiB - kPage) == 0; });
       }},
      {"memory-in-sockets", [] { return repeat(450, fills_a_socket); }},
      {"memory-without-main-thread",
       [] {
         std::thread([] {
           filled(256);
           linger();
         }).detach();
         return ::syscall(SYS_exit, 0) == 0;
       }},
      {"modest-forks",
       [] {
         filled(32);
         return repeat(6, [] { return forks([] {}); });
       }},
      {"modest-reservation",
       [] {
         return ::mmap(nullptr, 8192 * kMiB, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE,
                       -1, 0) != MAP_FAILED;
       }},
  };
}

Acts of_processes() {
  return {
      {"processes", [] { return repeat(64, [] { return forks([] {}); }); }},
      {"processes-orphaned",
       [] { return repeat(32, [] { return forks([] { ::_exit(forks([] {}) ? 0 : 1); }); }); }},
      {"processes-as-threads",
       [] {
         return repeat(64, [] {
           std::thread(linger).detach();
           return true;
         });
       }},
  };
}

Acts of_scratch() {
  return {
      {"scratch", [] { return written(16, false) >= 0; }},
      {"scratch-in-pieces",
       [] { return repeat(16, [] { return ::close(written(1, false)) == 0; }); }},
      {"scratch-in-empty-files",
       [] { return repeat(200, [] { return ::close(written(0, false)) == 0; }); }},
      {"scratch-deleted", [] { return repeat(16, [] { return written(1, true) >= 0; }); }},
      {"scratch-deleted-and-mapped",
       [] {
         return repeat(16, [] {
           const int fd = written(1, true);
           return ::mmap(nullptr, kPage, PROT_READ, MAP_SHARED, fd, 0) != MAP_FAILED &&
                  ::close(fd) == 0;
         });
       }},
      {"scratch-unlistable",
       [] {
         return ::mkdir(in_scratch("dark").c_str(), 0300) == 0 &&
                repeat(16, [] { return ::close(written(1, false, "dark/")) == 0; });
       }},
      {"scratch-deep",
       [] {
         return ::chdir(in_scratch("").c_str()) == 0 &&
                repeat(300, [] { return ::mkdir("d", 0700) == 0 && ::chdir("d") == 0; });
       }},
      {"modest-scratch",
       [] {
         return repeat(8, [] { return ::close(written(2, true)) == 0; }) && written(2, false) >= 0;
       }},
  };
}

}  // namespace

Acts excesses() {
  Acts acts = of_memory();
  acts.merge(of_processes());
  acts.merge(of_scratch());
  return acts;
}

}  // namespace congkak::intruder

#include "arena/processes/warden/start.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>

#include "arena/processes/tree.hpp"
#include "arena/processes/warden/confine.hpp"
#include "arena/processes/warden/own_maps.hpp"
#include "arena/processes/warden/require.hpp"
#include "arena/processes/wire.hpp"

namespace congkak::warden {
namespace {

// If the forked child cannot run the program, it writes one of these letters and then the reason.
constexpr char kProgramAtFault = 'P';
constexpr char kMachineAtFault = 'M';

std::vector<char*> c_strings(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  std::ranges::transform(strings, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

void fill_in_scratch(std::string& setting, const std::string& scratch) {
  for (std::size_t at = 0; (at = setting.find(arena::kScratchMark, at)) != std::string::npos;) {
    setting.replace(at, arena::kScratchMark.size(), scratch);
    at += scratch.size();
  }
}

/// Undoes what would be inherited from the arena.
void reset_process() {
  for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
  sigset_t none;
  ::sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);

  // A kernel without close_range has left the arena's other descriptors open.
  if (::close_range(arena::kWardenSocket, ~0U, CLOSE_RANGE_CLOEXEC) != 0) {
    for (const int fd : arena::numbered_entries("/proc/self/fd")) {
      if (fd >= arena::kWardenSocket) ::fcntl(fd, F_SETFD, FD_CLOEXEC);
    }
  }
}

/// Returns only if the program cannot be run, with the reason.
std::string become_program(arena::Launch launch, const std::string& scratch,
                           std::optional<FileRules>& rules, int arena_pid, int warden_socket) {
  require(::setsid() > 0, "cannot give a bot its own session");
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  require(arena::set_cores(0, launch.cores, arena_pid), "cannot keep a bot on its cores");
  reset_process();
  if (!launch.dir.empty() && ::chdir(launch.dir.c_str()) != 0) {
    return "cannot enter " + launch.dir + ": " + std::strerror(errno);
  }
  for (std::string& setting : launch.environment) fill_in_scratch(setting, scratch);
  if (launch.confinement) confine(*launch.confinement, launch.limits, rules, warden_socket);

  const auto arguments = c_strings(launch.arguments);
  const auto environment = c_strings(launch.environment);
  // A file that was just written stays busy until every fork of its writer has let go of it.
  for (int tries = 0; tries < 100; ++tries) {
    if (tries > 0) ::usleep(10'000);
    ::execve(launch.executable.c_str(), arguments.data(), environment.data());
    if (errno != ETXTBSY) break;
  }
  const int cause = errno;
  const std::string cannot = "cannot run " + launch.executable;
  errno = cause;
  require(cause != ENOMEM && cause != EAGAIN && cause != EMFILE && cause != ENFILE, cannot);
  return cannot + ": " + std::strerror(cause);
}

}  // namespace

Started start(const arena::Launch& launch, const std::string& scratch) {
  std::array<int, 2> ends{};
  require(::pipe2(ends.data(), O_CLOEXEC) == 0, "cannot make a pipe to start a bot");
  const arena::Descriptor from_child(ends[0]);
  arena::Descriptor to_warden(ends[1]);
  require(::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0,
          "cannot make a socket to start a bot");
  const std::array listener_socket{arena::Descriptor(ends[0]), arena::Descriptor(ends[1])};
  const int arena_pid = ::getppid();

  Started started;
  if (launch.confinement && launch.confinement->landlock_abi > 0)
    started.rules.emplace(*launch.confinement, scratch);
  started.pid = ::fork();
  require(started.pid >= 0, "cannot make a process for a bot");
  if (started.pid == 0) {
    std::string complaint;
    try {
      complaint = kProgramAtFault + become_program(launch, scratch, started.rules, arena_pid,
                                                   listener_socket[1].get());
    } catch (const std::exception& error) {
      complaint = kMachineAtFault + std::string(error.what());
    }
    ::_exit(::write(to_warden.get(), complaint.data(), complaint.size()) < 0 ? 126 : 127);
  }
  if (started.rules) started.rules->hold_proc_files(started.pid);
  to_warden.close();

  std::array<char, 4096> complaint{};
  if (::read(from_child.get(), complaint.data(), complaint.size() - 1) > 0) {
    if (complaint[0] == kMachineAtFault) throw std::runtime_error(&complaint[1]);
    started.refusal = {.kind = arena::Ending::Kind::not_started, .detail = &complaint[1]};
  }
  started.maps_requests = receive_listener(listener_socket[0].get());
  return started;
}

}  // namespace congkak::warden

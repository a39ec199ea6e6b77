#include "arena/processes/warden/watch.hpp"

#include <poll.h>
#include <sys/signalfd.h>
#include <sys/wait.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstring>
#include <ctime>

#include "arena/processes/warden/own_maps.hpp"
#include "arena/processes/warden/require.hpp"
#include "arena/processes/wire.hpp"

namespace congkak::warden {
namespace {

using arena::Ending;

// A bot can only grow by running, so the CPU time of its first process sets the pace of
// measurements, and a bot that waits costs next to nothing. The wall clock covers the processes
// that it starts.
constexpr int kBusyIntervalMs = 20;
constexpr int kQuietIntervalMs = 100;

/// Has SIGALRM sent after each kBusyIntervalMs of the bot's CPU time. If that cannot be arranged,
/// the wall clock alone sets the pace.
void signal_as_it_runs(int bot) {
  clockid_t clock = 0;
  timer_t timer{};
  const timespec period{.tv_nsec = kBusyIntervalMs * 1'000'000L};
  const itimerspec repeating{.it_interval = period, .it_value = period};
  if (::clock_getcpuclockid(bot, &clock) == 0 && ::timer_create(clock, nullptr, &timer) == 0) {
    ::timer_settime(timer, 0, &repeating, nullptr);
  }
}

/// Reaps the orphans that have ended, and says whether the bot itself has.
bool has_ended(int bot) {
  while (true) {
    siginfo_t ended{};
    ::waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT | __WALL);
    if (ended.si_pid == 0 || ended.si_pid == bot) return ended.si_pid == bot;
    ::waitpid(ended.si_pid, nullptr, __WALL);
  }
}

Ending kill_group(int bot) {
  ::kill(-bot, SIGKILL);
  siginfo_t ended{};
  require(::waitid(P_PID, static_cast<id_t>(bot), &ended, WEXITED | WNOWAIT) == 0,
          "cannot wait for a bot");
  const int code = ended.si_status;
  if (ended.si_code == CLD_EXITED) {
    return {Ending::Kind::exited, code, "exited with status " + std::to_string(code)};
  }
  const char* name = ::sigabbrev_np(code);
  return {Ending::Kind::signalled, code,
          name != nullptr ? std::string("killed by SIG") + name
                          : "killed by signal " + std::to_string(code)};
}

/// Reaps the children that have ended. Returns whether any is left.
bool reap_children() {
  int reaped = 0;
  while ((reaped = ::waitpid(-1, nullptr, WNOHANG | __WALL)) > 0) continue;
  return reaped == 0;
}

}  // namespace

Watch::Watch(bool is_build) : is_build_(is_build) {
  // Suspending the bot must not wake the warden.
  struct sigaction quiet{};
  quiet.sa_flags = SA_NOCLDSTOP;
  ::sigaction(SIGCHLD, &quiet, nullptr);
  sigset_t wanted;
  ::sigemptyset(&wanted);
  ::sigaddset(&wanted, SIGCHLD);
  ::sigaddset(&wanted, SIGALRM);
  ::sigprocmask(SIG_BLOCK, &wanted, nullptr);
  signals_ = arena::Descriptor(::signalfd(-1, &wanted, SFD_CLOEXEC | SFD_NONBLOCK));
  require(static_cast<bool>(signals_), "cannot watch a bot");
}

Watch::~Watch() {
  // Only children are signalled, whose ids cannot be reused before we reap them. Their children
  // become ours in turn. One that has gained another user's rights is given up in the end.
  for (int quiet_rounds = 0; quiet_rounds < 1000 && reap_children();) {
    for (const int child : arena::children_of(::getpid(), {::getpid()})) {
      ::kill(-child, SIGKILL);
      ::kill(child, SIGKILL);
    }
    if (wait(-1, 10) == Event::none) ++quiet_rounds;
  }
}

Watch::Event Watch::wait(int socket, int milliseconds, int maps_requests) const {
  using std::chrono::steady_clock;
  const auto deadline = steady_clock::now() + std::chrono::milliseconds(milliseconds);
  std::array<pollfd, 3> watched{{{.fd = socket, .events = POLLIN},
                                 {.fd = signals_.get(), .events = POLLIN},
                                 {.fd = maps_requests, .events = POLLIN}}};
  while (watched[0].revents == 0 && watched[1].revents == 0) {
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(deadline - steady_clock::now()).count();
    if (left <= 0 || ::poll(watched.data(), watched.size(), static_cast<int>(left)) <= 0)
      return Event::none;
    if (watched[2].revents == POLLIN) answer_open(maps_requests);
    if ((watched[2].revents & POLLHUP) != 0) watched[2].fd = -1;
  }
  if (watched[0].revents != 0) return Event::dismissed;
  std::array<signalfd_siginfo, 2> taken{};
  return ::read(signals_.get(), taken.data(), sizeof taken) > 0 ? Event::signal : Event::none;
}

Ending Watch::until_end(int bot, Meter& meter, int maps_requests) {
  signal_as_it_runs(bot);
  for (int pause_ms = kQuietIntervalMs;;) {
    const Event event = wait(arena::kWardenSocket, pause_ms, maps_requests);
    if (event != Event::none && has_ended(bot)) {
      const Ending ending = kill_group(bot);
      // A write that fails at the limit often ends a program before the next measurement.
      return ending.code == 0 ? ending : meter.measure_scratch().value_or(ending);
    }
    if (event == Event::dismissed) {
      // A process that was already on its way out keeps its own status.
      const Ending ending = kill_group(bot);
      const bool by_us = ending.kind == Ending::Kind::signalled && ending.code == SIGKILL;
      return by_us ? Ending{.detail = "stopped by the arena"} : ending;
    }
    // A build may go on for long after one of its compilers was killed.
    if (!is_build_) oom_kills_.forget_old();
    pause_ms = kQuietIntervalMs;
    if (event == Event::none && !meter.is_measurement_due()) continue;
    if (const auto excess = meter.measure()) {
      kill_group(bot);
      return *excess;
    }
    if (meter.has_several_processes()) pause_ms = kBusyIntervalMs;
  }
}

bool Watch::was_killed_for_memory(const Ending& ending, const Meter& meter) const {
  // When a child is killed, its parent fails in its own way, or waits for ever. A shell exits with
  // 128 and the signal's number.
  const bool may_be_victim =
      ending.code == (ending.kind == Ending::Kind::exited ? 128 : 0) + SIGKILL ||
      meter.has_had_children() || is_build_;
  return may_be_victim && oom_kills_.any();
}

}  // namespace congkak::warden

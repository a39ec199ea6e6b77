#include "arena/base/signals.hpp"

#include <atomic>
#include <csignal>

namespace congkak::arena {
namespace {

std::atomic<bool> stop_asked{false};
std::atomic<int> continuations{0};

void set_handler(int number, void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  sigaction(number, &action, nullptr);
}

bool is_ignored(int number) {
  struct sigaction action{};
  sigaction(number, nullptr, &action);
  return action.sa_handler == SIG_IGN;
}

}  // namespace

void take_over_signals() {
  const auto ask_to_stop = [](int) { stop_asked = true; };
  set_handler(SIGINT, ask_to_stop);
  set_handler(SIGTERM, ask_to_stop);
  if (!is_ignored(SIGHUP)) set_handler(SIGHUP, ask_to_stop);  // nohup still works
  set_handler(SIGCONT, [](int) { ++continuations; });
  set_handler(SIGPIPE, SIG_IGN);
  set_handler(SIGXFSZ, SIG_IGN);
}

bool interrupted() { return stop_asked; }

int times_continued() { return continuations; }

}  // namespace congkak::arena

#include "arena/cli/signals.hpp"

#include <semaphore.h>

#include <atomic>
#include <csignal>
#include <thread>

namespace congkak::arena {
namespace {

sem_t stop_signalled;
std::atomic<int> received{0};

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

std::stop_token install_handlers() {
  // A signal handler may not run a token's callbacks, so it wakes a thread that does.
  sem_init(&stop_signalled, 0, 0);
  std::stop_source source;
  std::thread([source]() mutable {
    while (sem_wait(&stop_signalled) != 0) continue;
    source.request_stop();
  }).detach();

  const auto ask_to_stop = [](int) {
    ++received;
    sem_post(&stop_signalled);
  };
  set_handler(SIGINT, ask_to_stop);
  set_handler(SIGTERM, ask_to_stop);
  if (!is_ignored(SIGHUP)) set_handler(SIGHUP, ask_to_stop);  // keeps nohup working
  set_handler(SIGCONT, [](int) { ++received; });
  set_handler(SIGPIPE, SIG_IGN);
  set_handler(SIGXFSZ, SIG_IGN);
  return source.get_token();
}

}  // namespace

std::stop_token stop_on_signals() {
  static const std::stop_token token = install_handlers();
  return token;
}

int signals_received() { return received; }

}  // namespace congkak::arena

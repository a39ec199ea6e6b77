#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <mutex>
#include <string>

#include "arena/common/model/time_control.hpp"
#include "arena/processes/launch.hpp"
#include "arena/processes/program/bot_watch.hpp"

namespace congkak::arena {

/// How long a bot gets to say `ready`. One that has hung twice in a row gets only a short time, and
/// the full allowance ever more rarely, until a start succeeds. Shared by all courts.
class StartupAllowance {
 public:
  std::chrono::milliseconds next(std::chrono::milliseconds full);
  void note_hang();
  void note_ready(std::chrono::milliseconds took);

 private:
  std::mutex mutex_;
  int hangs_ = 0;  ///< In a row.
  int next_full_at_ = 0;
  std::chrono::milliseconds slowest_{};
};

/// What courts need to start a bot, and what they have learnt about it. They all share it.
struct Bot {
  std::string name;
  Launch launch;
  TimeControl time;
  std::shared_ptr<BotWatch> watch;  ///< Null outside a tournament.
  /// Any court may call it.
  std::function<void(std::string)> warn = [](const std::string&) {};

  StartupAllowance startup;
  std::atomic<int> batch_faults{0};
  std::atomic<bool> warned_of_no_batch{false};
  std::atomic<bool> is_quick{false};  ///< It answered quickly in its last game.
};

}  // namespace congkak::arena

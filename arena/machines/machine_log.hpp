#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "arena/common/model/game_record.hpp"
#include "arena/games/poller.hpp"

namespace congkak::arena {

/// What a worker says of the machine that it runs on.
struct MachineFacts {
  std::string host;
  int cores = 0;
  double speed = 0;                      ///< Millions of positions a second, on one core.
  std::vector<std::string> protections;  ///< What its sandbox can give.
};

/// Takes about 30 ms, to measure the speed.
MachineFacts facts_of_this_machine();
std::string name_of_this_host();

/// Says which of the `needed` protections a machine does not give. Empty if it gives all.
std::string weaker_sandbox(const std::vector<std::string>& given, std::vector<std::string> needed);

/// All workers that have one name, as a user is shown them.
struct MachineStatus {
  std::string name;
  std::string state;  ///< Such as `playing`, or `3 playing, 47 waiting (Priority)`.
  int cores = 0;
  double speed = 0;
  std::int64_t games = 0;
  std::int64_t faults = 0;
  double pace = 0;               ///< Games a second, lately.
  std::string trouble;           ///< The last.
  bool is_past_trouble = false;  ///< A while after `trouble`, it was playing or gone.
};

/// Keeps what the machines of a pool do, and warns of those that stand out. Any thread may call it.
class MachineLog {
 public:
  struct Presence {
    std::string machine;
    std::string state;
    int cores = 0;
    double speed = 0;
  };

  /// `worker` is any address that stands for one worker.
  void set_presence(const void* worker, Presence presence);
  void remove_presence(const void* worker);
  /// It also becomes a warning.
  void note_trouble(const std::string& machine, const std::string& trouble);
  void note_game(const GameRecord& game, PerSeat<const std::string*> bots);

  std::vector<MachineStatus> statuses() const;
  std::vector<std::string> take_warnings();

 private:
  struct Count {
    std::int64_t games = 0;
    std::int64_t faults = 0;
  };
  struct Machine {
    Count all;
    std::map<std::string, Count> bots;
    double speed = 0;
    Clock::time_point first_seen = Clock::now();
    Clock::time_point last_game = first_seen;
    double recent_games = 0;  ///< At `last_game`. Older games count for less.
    std::string trouble;
    Clock::time_point trouble_at;
    bool is_called_slow = false;
    bool is_called_faulty = false;
  };

  void add_trouble(const std::string& machine, const std::string& trouble);
  void compare_speeds();
  void compare_faults(const std::string& name, Machine& machine);

  mutable std::mutex mutex_;
  std::map<const void*, Presence> presences_;
  std::map<std::string, Machine> machines_;
  std::map<std::string, Count> bots_;  ///< On all machines together.
  std::vector<std::string> warnings_;
  Clock::time_point next_comparison_;
};

}  // namespace congkak::arena

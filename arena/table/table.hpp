#pragma once

#include <list>
#include <string>
#include <vector>

#include "arena/table/process_player.hpp"

namespace congkak::arena {

inline constexpr int kMostProcessesPerTable = 8;

struct TableOptions {
  int number = 1;
  bool restart = false;
  bool freeze = false;
  int most_processes = kMostProcessesPerTable;
  std::vector<int> cores;       ///< Where its bots may run.
  int home_core = 0;            ///< The one that it shares with bots that answer at once.
  bool has_spare_core = false;  ///< Both bots can think at the same time.
  std::string transcripts;      ///< A folder, or empty.
};

/// Where one thread plays one game at a time, with the processes that it keeps between games.
class Table {
 public:
  Table(TableOptions options, const StopBell& bell);

  GameRecord play(const GameSetup& setup, PerSeat<Contestant*> contestants);
  /// Lets the bots exit in their own way. Without it, they are killed.
  void close();

 private:
  ProcessPlayer& seat(Contestant& contestant);
  Asking place(PerSeat<ProcessPlayer*> players);
  void dismiss_all_but(std::size_t kept, std::chrono::milliseconds patience);

  TableOptions options_;
  std::vector<int> home_;
  Poller poller_;
  std::list<ProcessPlayer> players_;  ///< The most recent first.
  bool at_home_ = false;
};

}  // namespace congkak::arena

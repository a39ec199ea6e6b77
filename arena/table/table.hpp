#pragma once

#include <list>
#include <string>
#include <vector>

#include "arena/table/batch.hpp"

namespace congkak::arena {

inline constexpr int kMostProcessesPerTable = 8;

struct TableOptions {
  int number = 1;
  int batch = 1;
  bool restart = false;
  bool freeze = false;
  int most_processes = kMostProcessesPerTable;
  std::vector<int> cores;       ///< Where its bots may run.
  int home_core = 0;            ///< The one that it shares with bots that answer at once.
  bool has_spare_core = false;  ///< Both bots can think at the same time.
  std::string transcripts;      ///< A folder, or empty.
};

/// Where one thread plays one pairing at a time, with the processes that it keeps between games.
class Table {
 public:
  Table(TableOptions options, const StopBell& bell);

  /// Plays all that `source` has for the bots that its keys call first and second.
  void play(Contestant& first, Contestant& second, GameSource& source);
  /// Lets the bots exit in their own way. Without it, they are killed.
  void close();

 private:
  using Pair = std::array<ProcessPlayer*, 2>;

  ProcessPlayer& seat(Contestant& contestant);
  GameRecord play_alone(Pair players, const GameSetup& setup);
  /// Returns the games that a fault cut short.
  std::vector<GameSetup> play_batch(Pair players, int width, GameSource& source);
  Asking place(Pair players);
  static void flush(Pair players);
  static void end_processes(Pair players);
  void dismiss_all_but(std::size_t kept, std::chrono::milliseconds patience);

  TableOptions options_;
  std::vector<int> home_;
  Poller poller_;
  std::list<ProcessPlayer> players_;  ///< The most recent first.
  bool at_home_ = false;
};

}  // namespace congkak::arena

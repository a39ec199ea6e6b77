#pragma once

#include <list>
#include <string>
#include <vector>

#include "arena/games/batch.hpp"
#include "arena/processes/machine_trouble.hpp"

namespace congkak::arena {

inline constexpr int kMostProcessesPerWorker = 8;

struct WorkerOptions {
  int number = 1;
  int batch = 1;
  bool restart = false;
  bool freeze = false;
  int most_processes = kMostProcessesPerWorker;
  std::vector<int> cores;       ///< Where its bots may run.
  int shared_core = 0;          ///< The core that it shares with quick bots.
  bool has_spare_core = false;  ///< Both bots can think at the same time.
  std::string transcripts;      ///< A folder, or empty.
  std::size_t most_transcript_bytes = kMostTranscriptBytes;
  /// How often the arena has been suspended or told to end. A game that spans such a signal is
  /// played again if time may have decided it.
  std::function<int()> times_signalled = [] { return 0; };
};

/// One thread's bot processes. It plays one pairing at a time, and keeps processes between games.
class Worker {
 public:
  Worker(WorkerOptions options, const std::stop_token& stop);

  /// Plays every game in `source`. `first` and `second` are GameKey::first and GameKey::second.
  void play(Bot& first, Bot& second, GameSource& source);
  /// Sends `quit` and gives the bots time to exit. Otherwise the destructor kills them.
  void close();

 private:
  using Pair = std::array<ProcessPlayer*, 2>;

  ProcessPlayer& player_for(Bot& bot);
  GameRecord play_alone(Pair players, const GameSetup& setup);
  /// How many games the two bots play at once.
  int batch_width(Pair players);
  /// Returns the games that a fault or the machine cut short.
  std::vector<GameSetup> play_batch(Pair players, int width, GameSource& source);
  /// Makes ready to play a game again that the machine has spoiled. Pauses if that keeps happening.
  void recover(Pair players, const MachineBusy& trouble);
  Asking assign_cores(Pair players);
  static void flush(Pair players);
  static void end_processes(Pair players);
  void end_all_but(std::size_t kept, std::chrono::milliseconds time_to_quit);

  WorkerOptions options_;
  std::vector<int> shared_core_;
  Poller poller_;
  std::list<ProcessPlayer> players_;  ///< The most recent first.
  bool shares_core_ = false;
  int spoiled_in_a_row_ = 0;
};

}  // namespace congkak::arena

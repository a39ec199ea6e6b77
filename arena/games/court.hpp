#pragma once

#include <list>
#include <string>
#include <vector>

#include "arena/games/batch.hpp"
#include "arena/processes/machine_trouble.hpp"

namespace congkak::arena {

inline constexpr int kMostProcessesPerCourt = 8;

struct CourtOptions {
  int batch = 1;
  bool restart = false;
  bool freeze = false;
  int most_processes = kMostProcessesPerCourt;
  std::string transcripts;  ///< A folder, or empty.
  std::size_t most_transcript_bytes = kMostTranscriptBytes;
  /// How often the arena has been suspended or told to end. A game that spans such a signal is
  /// played again if time may have decided it.
  std::function<int()> times_signalled = [] { return 0; };
  /// Whether to wait for other work on the machine to end. If not, MachineBusy is thrown.
  bool waits_while_busy = true;
};

/// Where on its machine a court plays.
struct Placement {
  std::vector<int> all_cores;
  std::vector<int> own_cores;   ///< For frozen bots; quick bots share the first with the court.
  bool has_spare_core = false;  ///< Both bots can think at the same time.
};

/// Plays one pairing at a time, and keeps the bots' processes between games. One thread at a time
/// may use it.
class Court {
 public:
  /// `number` is part of the names of its transcripts.
  Court(CourtOptions options, int number, const std::stop_token& stop);

  /// Puts the calling thread, and the bots of the next games, on these cores.
  void move_to(const Placement& placement);

  /// Plays every game in `source`. `first` and `second` are GameKey::first and GameKey::second.
  void play(Bot& first, Bot& second, GameSource& source);
  /// Quitting takes two calls, so that the bots of many courts can exit together. Without them, the
  /// destructor kills the bots.
  void send_quit();
  void await_exit(Clock::time_point deadline);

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
  void end_all_but(std::size_t kept);

  CourtOptions options_;
  int number_;
  std::vector<int> cores_;
  std::vector<int> shared_core_;
  bool has_spare_core_ = false;
  Poller poller_;
  std::list<ProcessPlayer> players_;  ///< The most recent first.
  bool shares_core_ = false;
  int spoiled_in_a_row_ = 0;
};

}  // namespace congkak::arena

#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "arena/common/model/tournament_spec.hpp"
#include "arena/games/bot.hpp"
#include "arena/games/bot_session.hpp"
#include "arena/games/referee/player.hpp"
#include "arena/games/transcript.hpp"

namespace congkak::arena {

/// A bot in one court, game after game: starts its process, reuses it, and replaces it.
class ProcessPlayer : public Player {
 public:
  struct Options {
    bool freeze = false;
    std::vector<int> cores;  ///< Empty for any.
    std::string transcript;  ///< A file, or empty.
    std::size_t most_transcript_bytes = kMostTranscriptBytes;
    Recorder* recorder = nullptr;  ///< In place of a transcript.
  };

  ProcessPlayer(Bot& bot, Poller& poller, Options options);

  std::optional<Fault> prepare() override;
  void begin(const protocol::GameStart& start) override;
  void ask(const protocol::Request& request, std::chrono::microseconds allowance) override;
  Reply await() override;
  void end(const protocol::GameEnd& end) override;
  /// Sends the `end` message, if end() held it back to send it with the next game.
  void flush();

  bool is_running() const { return session_ && !session_->trouble(); }

  /// Starts the process if need be, and returns how many games it plays at once. A failure to start
  /// is kept for the next prepare().
  int offered_batch();
  /// session() and answer_queue() are for a Batch, after offered_batch().
  BotSession& session() { return *session_; }
  /// Sends the session's queue. Returns false after a fault, which is scored against nobody.
  bool answer_queue();

  const Bot& bot() const { return bot_; }
  /// Sets Bot::is_quick from its answers since this was last called.
  void note_pace();
  Transcript* transcript() { return transcript_ ? &*transcript_ : nullptr; }

  /// Suspends the process until its next game, so that it takes no time from the bots that play.
  void park();
  /// Whether to suspend the process between requests, from its next game on.
  void set_freeze(bool freeze) { options_.freeze = freeze; }
  void set_starting_cores(const std::vector<int>& cores) { options_.cores = cores; }
  /// Pins the process. `shares_core`: this bot and its opponent are quick, and share one core with
  /// the court.
  void keep_on(const std::vector<int>& cores, bool shares_core);
  /// Quitting takes two calls, so that many bots can exit together. await_exit() kills a bot that
  /// is still running at the deadline.
  void send_quit();
  void await_exit(Clock::time_point deadline);

 private:
  std::optional<Fault> start_process();
  void remark(const std::string& text);
  Reply await_one();
  Fault after_fault(Fault fault);

  Bot& bot_;
  Poller& poller_;
  Options options_;
  std::vector<int> cores_;  ///< Where its process is now.
  std::optional<Transcript> transcript_;
  std::unique_ptr<BotSession> session_;
  std::optional<Fault> failed_start_;
  bool shares_core_ = false;
  bool may_have_left_ = false;  ///< It may have exited after its last game.

  // Kept to be sent again if the process has to be restarted.
  protocol::GameStart start_;
  protocol::Request request_;
  std::chrono::microseconds allowance_{};

  int answers_ = 0;
  std::chrono::microseconds time_used_{};
};

/// Names a game in the transcripts, if any, of its pairing's first and second bot. `table` is 0
/// outside a batch.
std::vector<TranscriptGap> add_game_titles(std::array<ProcessPlayer*, 2> players,
                                           const GameKey& key, int table);

}  // namespace congkak::arena

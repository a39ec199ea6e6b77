#pragma once

#include <set>

#include "arena/machines/pooled_run.hpp"
#include "arena/machines/worker/shelf.hpp"
#include "arena/processes/sandbox/sandbox.hpp"

namespace congkak::arena {

/// The games of one run that the arena has sent to this worker. The worker's own pool plays them.
class Inbox final : public GameFeed {
 public:
  /// `times_signalled` is as in CourtOptions.
  Inbox(message::OpenRun run, int cores, Shelf& shelf, Outbox& outbox,
        std::function<int()> times_signalled);
  ~Inbox() override;
  Inbox(const Inbox&) = delete;
  Inbox& operator=(const Inbox&) = delete;

  const RunTerms& terms() const { return terms_; }

  // For the thread that reads the arena's messages.
  void add(message::NewBot bot);
  void add(message::PlayPair pair);
  void play_anyway(int bot);
  /// Sends the pairs that are due. Returns whether any game is left here. Throws Failure if the
  /// worker has lost files, so that it is started again and asks for them.
  bool send_due();
  /// Interrupts the threads that wait for a bot's files or its first start.
  void interrupt() { stop_.request_stop(); }

  std::vector<GameKey> take(std::size_t most, const std::optional<GameKey>& like) override;
  bool has_games() override;
  bool is_urgent() override { return false; }
  Contestant& bot(int index) override;
  GameSetup begin_game(const GameKey& key) override;
  void finish_games(std::vector<GameRecord> games) override;
  void give_back(const std::vector<GameKey>& keys) override;
  void warn(std::string warning) override;
  /// Only that pairing is given up.
  void fail(std::exception_ptr error, const GameKey& game) override;

 private:
  struct Guest {
    message::NewBot order;
    std::mutex mutex;
    std::atomic<bool> must_start{true};
    std::atomic<bool> is_ready{false};
    std::function<bool()> has_lost_files;  ///< Once it is ready.
    std::exception_ptr failed_start;       ///< So that it is not tried again for each pair.
    Contestant contestant;
  };
  struct Game {
    GameSetup setup;
    Clock::time_point arrived;
  };
  struct Doubtful {
    message::PairPlayed pair;
    Clock::time_point due;
    int times_signalled = 0;
  };

  void make_ready(Guest& guest);
  /// Sends the first pair of `from` back to the arena. The caller holds `mutex_`.
  void return_pair(std::deque<GameKey>& from);
  message::TranscriptPart transcript_part(const GameKey& key, const TranscriptGap& gap);

  const message::OpenRun run_;
  const Rules rules_;
  Shelf& shelf_;
  Outbox& outbox_;
  const Sandbox sandbox_;
  RunTerms terms_;
  std::stop_source stop_;

  std::mutex mutex_;
  std::map<int, Guest> guests_;
  std::map<GameKey, Game> games_;
  std::deque<GameKey> waiting_;
  std::deque<Doubtful> doubtful_;
  std::map<std::string, std::int64_t> sent_of_transcript_;  ///< By path, as is the next.
  std::map<std::string, std::int64_t> start_of_last_part_;
  bool is_unfit_ = false;
  bool has_lost_files_ = false;
  std::set<std::pair<int, int>> failed_;  ///< Pairings whose games are about to be given back.
};

}  // namespace congkak::arena

#pragma once

#include <deque>
#include <map>

#include "arena/common/errors.hpp"
#include "arena/common/unicode.hpp"
#include "arena/machines/dispatcher.hpp"
#include "arena/machines/remote/link.hpp"
#include "arena/machines/remote/packed_bot.hpp"
#include "arena/machines/remote/refusals.hpp"

namespace congkak::arena {

/// By the id of a run. They outlast a start of the worker.
using RefusalsByRun = std::map<std::int64_t, Refusals>;

/// The worker must not play at all, and starting it again is unlikely to change that.
class UnfitWorker : public Failure {
 public:
  using Failure::Failure;
};

/// Keeps one worker that has greeted supplied with pairs, and hands their records to the runs.
/// When it ends, the pairs that the worker still has go back to their runs.
class Conversation {
 public:
  Conversation(WorkerLink& link, std::string machine, int cores, Dispatcher& dispatcher,
               RefusalsByRun& refusals);
  ~Conversation();
  Conversation(const Conversation&) = delete;
  Conversation& operator=(const Conversation&) = delete;

  /// Sends what is due, waits a moment, and deals with what arrives. Throws Failure if the worker
  /// is lost.
  void step(const Doorbell& doorbell);
  bool is_playing() const { return pairs_out_ > 0; }
  bool has_delivered() const { return has_delivered_; }
  /// The runs whose waiting games it has all refused for good, by id, each with a reason.
  const std::map<std::int64_t, std::string>& blocked() const { return blocked_; }
  /// For a worker that is lost, since one of its pairs may have been the cause.
  void hold_back_its_pairings();

 private:
  struct RemoteRun {
    std::shared_ptr<PooledRun> run;
    std::map<int, std::shared_ptr<const PackedBot>> bots;  ///< Those that it has been told of.
    std::map<GameKey, std::vector<GameSetup>> pairs;       ///< Those that it has, by first game.
  };
  using Runs = std::map<int, RemoteRun>;

  std::size_t most_pairs_out(int batch) const;
  void send_pairs();
  std::vector<GameKey> take_from(PooledRun& run, std::size_t pairs);
  void send_games(const std::shared_ptr<PooledRun>& run, const std::vector<GameKey>& keys);
  Runs::iterator open(const std::shared_ptr<PooledRun>& run, const GameSetup& game);
  void introduce(Runs::iterator remote, int index);
  void close(Runs::iterator remote);
  void give_back(RemoteRun& remote, const GameKey& first);

  void on(message::WantFiles& want);
  static void on(message::Unfit& unfit) { throw UnfitWorker(printable(unfit.reason)); }
  void on(Runs::iterator remote, message::PairPlayed& played);
  void on(Runs::iterator remote, message::PairReturned& returned);
  void on(Runs::iterator remote, message::CannotPlay& failure);
  void on(Runs::iterator remote, message::Warning& warning);

  WorkerLink& link_;
  std::string machine_;
  int cores_;
  Dispatcher& dispatcher_;
  RefusalsByRun& refusals_;
  std::map<std::int64_t, std::string> blocked_;

  Runs runs_;
  int last_run_ = 0;
  std::size_t pairs_out_ = 0;
  double seconds_a_pair_ = 1;
  bool has_delivered_ = false;
  std::deque<FileSender> files_;
};

}  // namespace congkak::arena

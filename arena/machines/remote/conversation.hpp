#pragma once

#include <deque>
#include <map>

#include "arena/machines/dispatcher.hpp"
#include "arena/machines/remote/link.hpp"
#include "arena/machines/remote/packed_bot.hpp"

namespace congkak::arena {

/// The runs that a worker is left out of, by their ids, each with the reason. Any thread may ask.
class Exclusions {
 public:
  void add(const PooledRun& run, std::string reason) {
    const std::lock_guard lock(mutex_);
    reasons_[run.id] = std::move(reason);
  }
  std::optional<std::string> of(const PooledRun& run) const {
    const std::lock_guard lock(mutex_);
    const auto found = reasons_.find(run.id);
    return found == reasons_.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  mutable std::mutex mutex_;
  std::map<std::int64_t, std::string> reasons_;
};

/// Keeps one worker that has greeted supplied with pairs, and hands their records to the runs.
/// When it ends, the pairs that the worker still has go back to their runs.
class Conversation {
 public:
  Conversation(WorkerLink& link, std::string machine, int cores, Dispatcher& dispatcher,
               Exclusions& exclusions);
  ~Conversation();
  Conversation(const Conversation&) = delete;
  Conversation& operator=(const Conversation&) = delete;

  /// Sends what is due, waits a moment, and deals with what arrives. Throws Failure if the worker
  /// is lost.
  void step(const Doorbell& doorbell);
  bool is_playing() const { return pairs_out_ > 0; }
  bool has_delivered() const { return has_delivered_; }

 private:
  struct RemoteRun {
    std::shared_ptr<PooledRun> run;
    std::map<int, std::shared_ptr<const PackedBot>> bots;  ///< Those that it has been told of.
    std::map<GameKey, std::vector<GameSetup>> pairs;       ///< Those that it has, by first game.
  };
  using Runs = std::map<int, RemoteRun>;

  std::size_t most_pairs_out(int batch) const;
  void send_pairs();
  void send_games(const std::shared_ptr<PooledRun>& run, const std::vector<GameKey>& keys);
  Runs::iterator open(const std::shared_ptr<PooledRun>& run, const GameSetup& game);
  void introduce(Runs::iterator remote, int index);
  void close(Runs::iterator remote);
  void give_back(RemoteRun& remote, const GameKey& first);

  void on(message::WantFiles& want);
  void on(Runs::iterator remote, message::PairPlayed& played);
  void on(Runs::iterator remote, message::PairReturned& returned);
  void on(Runs::iterator remote, message::Unfit& unfit);
  void on(Runs::iterator remote, message::Warning& warning);

  WorkerLink& link_;
  std::string machine_;
  int cores_;
  Dispatcher& dispatcher_;
  Exclusions& exclusions_;

  Runs runs_;
  int last_run_ = 0;
  std::size_t pairs_out_ = 0;
  double seconds_a_pair_ = 1;
  bool has_delivered_ = false;
  std::deque<FileSender> files_;
};

}  // namespace congkak::arena

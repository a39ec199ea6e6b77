#pragma once

#include <chrono>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "arena/common/model/game_record.hpp"
#include "arena/games/channel.hpp"
#include "arena/games/yield_policy.hpp"
#include "arena/processes/overtime.hpp"
#include "engine/protocol/messages.hpp"

namespace congkak::arena {

/// The arena's side of the protocol with one process, from `congkak` to `quit`. Games and `check`
/// both speak through it, so they judge a bot alike.
class BotSession : private Channel::Listener {
 public:
  /// What the bot did wrong. Its output is not read from then on.
  struct Trouble {
    enum class Kind : std::uint8_t { late, closed, flood, wrong_id, wrong_hole };
    Kind kind;
    std::string detail;
    std::string line;  ///< The `move` that had the wrong id or hole.
  };

  /// `recorder` may be null.
  BotSession(const Launch& launch, Poller& poller, Recorder* recorder);
  ~BotSession() override;

  /// Sends the greeting, and waits for `ready`. Returns false on trouble.
  bool greet(std::chrono::milliseconds allowance);
  /// Queues the `game` message, with the launch's options added. It is sent with the first request,
  /// so that the bot's work on it counts toward the first answer.
  void begin(const protocol::GameStart& start);

  /// Requests are queued, then sent together, and all are answered before the next is queued.
  /// Returns the id that the request got.
  std::uint64_t queue(protocol::Request request, std::chrono::microseconds allowance);
  void queue_end(const protocol::GameEnd& end);
  void send();
  /// Returns false on trouble. `may_yield` is only for a quick bot on this thread's core.
  bool await_answers(bool may_yield);
  /// `place` is the request's index in the queue. Requests sent together share their time equally.
  Answer&& take_answer(std::size_t place) { return std::move(requests_[place].answer); }

  /// How many games the bot has offered to play at once.
  int batch() const { return batch_; }

  void send_quit();
  void await_exit(Clock::time_point deadline);
  /// The same, but the bot gets back the time for which other work kept it from a core.
  void await_exit_with_overtime(std::chrono::milliseconds allowance);

  void suspend();
  void resume();
  void pin(const std::vector<int>& cores);

  /// Trouble may also arise between requests, and then fails the next one.
  const std::optional<Trouble>& trouble() const { return trouble_; }
  bool has_trouble(Trouble::Kind kind) const { return trouble_ && trouble_->kind == kind; }
  /// After trouble: ends the process, and says why it loses its game.
  Fault stop_with_fault();
  /// For the latest requests; on a clock, for the game so far.
  CpuUse cpu_use() const { return overtime_.use(); }

  // For `check`, which goes on after trouble to find its cause.

  /// Leaves out ids, so that a bot which counts them itself answers with a wrong one.
  void skip_ids(int count);
  /// Forgets the trouble, and reads the bot's output again.
  void excuse();
  /// Waits for a late bot until `deadline`. Returns whether it has answered by then.
  bool wait_longer(Clock::time_point deadline);
  Channel& channel() { return channel_; }

 private:
  struct Pending {
    HoleSet legal;
    std::chrono::microseconds allowance{};
    bool answered = false;
    Answer answer;
  };

  void on_line(std::string_view text) override;
  void on_flood(std::string what) override;
  void on_closed() override;

  /// Returns false for a line that is not well formed.
  bool on_move(const protocol::Line& line, std::string_view text);
  void take_move(std::optional<std::string_view> id_text, std::optional<std::string_view> hole_text,
                 std::string_view text);
  void on_info(const protocol::Line& line);
  void reject_move(Trouble::Kind kind, std::string_view text, const std::string& why);
  /// Null unless this request has been sent and is still to be answered.
  Pending* open_request(std::uint64_t id);
  /// The unanswered request that is due first.
  const Pending& most_urgent() const;

  void on_deadline();
  bool owes() const { return !ready_ || owed_ > 0; }
  void yield_to_bot();
  /// Waits for all that the bot owes. Returns false on trouble.
  bool wait();
  std::string explain_silence() const;

  Poller& poller_;
  Recorder* recorder_;
  BotOptions options_;
  Channel channel_;
  Overtime overtime_;
  /// A poller alarm, so that the deadline is enforced while the worker waits for the other bot.
  Poller::Handler deadline_;
  YieldPolicy yield_policy_;

  std::chrono::milliseconds startup_allowance_{};
  bool ready_ = false;
  int batch_ = 1;
  bool suspended_ = false;
  bool on_clock_ = false;
  bool may_get_overtime_ = true;  ///< Not after `quit`, nor while `check` waits for a late bot.
  std::optional<Trouble> trouble_;
  std::string stray_line_;  ///< The latest non-protocol line since the last answer.

  std::vector<Pending> requests_;  ///< The latest group that was sent together.
  std::uint64_t last_id_ = 0;
  std::set<std::uint64_t> skipped_ids_;
  std::size_t queued_ = 0;
  std::size_t owed_ = 0;
  Clock::time_point asked_at_;
  Clock::time_point sent_at_;
};

}  // namespace congkak::arena

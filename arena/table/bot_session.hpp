#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

#include "arena/referee/referee.hpp"
#include "arena/table/channel.hpp"
#include "arena/table/handover.hpp"

namespace congkak::arena {

/// The protocol with one process, from `congkak` to `quit`. After a fault the process is gone.
class BotSession : private Channel::Listener {
 public:
  BotSession(const Launch& launch, Poller& poller, Transcript* transcript);
  ~BotSession() override;

  /// Says hello, and waits for `ready`.
  std::optional<Fault> greet(std::chrono::milliseconds allowance);
  /// Goes out with the first request, so that work on it counts toward the first answer.
  void begin(const protocol::GameStart& start);
  /// Requests are queued, then sent together, and all are answered before the next is queued.
  void queue(protocol::Request request, std::chrono::microseconds allowance);
  void queue_end(const protocol::GameEnd& end);
  void send();
  /// `may_yield` only to a bot that runs on this thread's core, and answers at once.
  std::optional<Fault> await_answers(bool may_yield);
  /// By its request's place in the queue. Of several, each took an equal share of the time.
  Answer&& take_answer(std::size_t place) { return std::move(requests_[place].answer); }

  /// How many games it has offered to play at once.
  int batch() const { return batch_; }

  void say_goodbye();
  void await_exit(Clock::time_point deadline);

  void suspend();
  void resume();
  void pin(const std::vector<int>& cores);

  /// Whether it has done something that the next request would find to be a fault.
  bool is_broken() const { return trouble_.has_value(); }
  /// After a fault: whether that was the process ending, or a deadline passing.
  bool has_left() const { return trouble_ && trouble_->reason == Reason::crash; }
  bool was_late() const { return late_; }

 private:
  struct Trouble {
    Reason reason;
    std::string detail;
  };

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
  void reject_move(std::string_view text, const std::string& why);

  /// Null unless this request has been sent and is still to be answered.
  Pending* open_request(std::uint64_t id);
  /// The open one that is due first.
  const Pending& most_urgent() const;
  void on_deadline();
  bool owes() const { return !ready_ || owed_ > 0; }
  void hand_over_core();
  /// Waits until it owes nothing, or for trouble or the deadline.
  void wait();
  std::string explain_silence(const std::string& expected) const;
  Fault conclude();

  Poller& poller_;
  Channel channel_;
  /// An alarm, so that it holds while the table waits for the other bot.
  Poller::Handler deadline_;
  Handover handover_;
  bool ready_ = false;
  int batch_ = 1;
  bool suspended_ = false;
  bool late_ = false;
  std::optional<Trouble> trouble_;
  std::string stray_line_;  ///< The last one since the last answer.

  std::vector<Pending> requests_;  ///< The latest that went out together.
  std::uint64_t last_id_ = 0;
  std::size_t queued_ = 0;
  std::size_t owed_ = 0;
  Clock::time_point asked_at_;
  Clock::time_point sent_at_;
};

}  // namespace congkak::arena

#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

#include "arena/referee/referee.hpp"
#include "arena/table/channel.hpp"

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
  void ask(protocol::Request request, std::chrono::microseconds allowance);
  Reply await();
  void end(const protocol::GameEnd& end);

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

  void on_line(std::string_view text) override;
  void on_flood(std::string what) override;
  void on_closed() override;
  void on_move(const protocol::Line& line, std::string_view text);
  void on_info(const protocol::Line& line);
  void reject_move(std::string_view text, const std::string& why);

  void on_deadline();
  /// Waits for `done`, trouble or the deadline.
  void wait_for(const bool& done);
  std::string explain_silence(const std::string& expected) const;
  Fault conclude();

  Poller& poller_;
  Channel channel_;
  /// An alarm, so that it holds while the table waits for the other bot.
  Poller::Handler deadline_;
  bool ready_ = false;
  bool suspended_ = false;
  bool late_ = false;
  std::optional<Trouble> trouble_;
  std::string stray_line_;  ///< The last one since the last answer.

  // The latest request.
  std::uint64_t id_ = 0;
  HoleSet legal_;
  Clock::time_point asked_at_;
  std::chrono::microseconds allowance_{};
  bool answered_ = true;
  Answer answer_;
};

}  // namespace congkak::arena

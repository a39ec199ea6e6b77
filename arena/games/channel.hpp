#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "arena/games/poller.hpp"
#include "arena/games/recorder.hpp"
#include "arena/processes/child.hpp"

namespace congkak::arena {

/// Lines to and from a bot's process, without ever blocking. It knows nothing of their meaning.
class Channel {
 public:
  static constexpr std::size_t kLongestLine = std::size_t{64} << 10;
  static constexpr std::size_t kMostPerRequest = std::size_t{4} << 20;
  static constexpr std::size_t kTailBytes = 4096;

  class Listener {
   public:
    virtual ~Listener() = default;
    virtual void on_line(std::string_view line) = 0;
    /// No more lines follow on_flood() or on_closed().
    virtual void on_flood(std::string what) = 0;
    virtual void on_closed() = 0;
  };

  /// `recorder` may be null.
  Channel(const Launch& launch, Poller& poller, Listener& listener, Recorder* recorder);
  ~Channel();
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;

  /// Text that the next send() takes along.
  std::string& outbox() { return outbox_; }
  void send();
  /// Whether some of what was sent is still here, because the bot does not read.
  bool is_backed_up() const { return unread_ > 0; }
  /// Resets the flood limit to kMostPerRequest bytes for each of `requests`.
  void reset_budget(std::size_t requests) { budget_ = requests * kMostPerRequest; }

  /// One read of standard output, without asking whether there is any.
  void try_to_read() { read_output(); }
  /// Reads what is in the pipes at this moment, and nothing that comes later.
  void read_what_waits();
  /// When standard output was last read, even if it was empty.
  Clock::time_point looked_at() const { return looked_at_; }
  /// Whether standard error has brought anything since this was last asked.
  bool take_error_flag() { return std::exchange(got_errors_, false); }
  /// Output that no newline has followed yet.
  std::string_view unfinished_line() const { return partial_; }

  /// The tail holds the end of standard error, and what keep() adds for the bot's author.
  void keep(std::string_view text);
  std::string tail() const;

  /// Stops reading standard output.
  void ignore_output();
  void listen_again();
  void close_input();
  bool has_ended() const { return ended_; }
  Child& child() { return child_; }
  /// Kills the process tree, and adds what it printed last to the tail.
  Ending stop();

 private:
  std::size_t read_output();
  std::size_t read_errors();
  void split_lines(std::string_view bytes);
  void write_unread();
  void flood(std::string what);
  void forget_pipes();

  Child child_;
  Poller& poller_;
  Listener& listener_;
  Recorder* recorder_;
  Poller::Handler on_output_, on_errors_, on_room_, on_ended_;

  std::string outbox_;
  std::size_t unread_ = 0;  ///< The front of the outbox that was sent but did not fit the pipe.
  bool awaits_room_ = false;
  bool input_open_ = true;

  Clock::time_point looked_at_;
  bool got_errors_ = false;
  std::string partial_;
  std::size_t budget_ = kMostPerRequest;
  bool listening_ = true;
  bool ended_ = false;
  std::string tail_;
};

}  // namespace congkak::arena

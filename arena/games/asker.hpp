#pragma once

#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "arena/games/process_player.hpp"

namespace congkak::arena {

struct Question {
  protocol::Request request;
  std::chrono::microseconds
      allowance{};  ///< How long the answer may take, whatever `request` says.
};

/// Puts positions to a bot without playing a game. Failures of the machine are thrown.
class Asker : private Recorder {
 public:
  Asker(const Launch& launch, const TimeControl& time, bool freeze, const std::stop_token& stop);

  /// Begins a game, and asks each question whatever the bot answered before. The replies end with
  /// the first fault. There must be a question.
  std::vector<Reply> ask_in_order(const protocol::GameStart& start,
                                  std::span<const Question> questions);
  /// One question, as a game of its own.
  Reply ask(const protocol::GameStart& start, const protocol::Request& request,
            std::chrono::milliseconds allowance);
  /// With the request that a game would make as its first, under the bot's time control.
  Reply ask(const State& state, Seat seat, Goal goal, std::uint32_t seed);

  /// Lets the bot exit.
  void quit();

  /// The latest `game` and its `go` lines, as they were sent.
  const std::string& question() const { return question_; }
  /// The end of its standard error: at least kKeptErrorBytes, if it wrote so many.
  const std::string& errors() const { return errors_; }
  static constexpr std::size_t kKeptErrorBytes = std::size_t{1} << 20;

 private:
  void add(Speaker speaker, std::string_view text) override;

  std::string question_;
  std::string errors_;
  Bot bot_;
  Poller poller_;
  ProcessPlayer player_;
};

}  // namespace congkak::arena

#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "arena/check/check.hpp"
#include "arena/process/child.hpp"

namespace congkak::arena {

/// A bot's process, line by line. Unlike the referee's driver it keeps all that a diagnosis
/// needs: unfinished lines, standard error in its order, and what comes after a deadline.
class Conversation {
 public:
  using Clock = std::chrono::steady_clock;

  enum class Heard : std::uint8_t { line, silence, closed, ended, flood };

  /// Adds all that is said to `exchange`.
  Conversation(const Launch& launch, std::vector<Utterance>& exchange);

  /// Says one line. A bot that no longer reads shows in what it answers.
  void say(std::string_view line);
  void close_input();
  /// The limits on output count from here.
  void begin_request();

  /// Waits for the next line. What is in the pipe already is never late.
  Heard listen(Clock::time_point deadline);
  const std::string& line() const { return line_; }
  /// What has come since the last newline.
  std::string_view unfinished() const { return std::string_view(output_).substr(taken_); }
  /// The tail of standard error.
  const std::string& errors() const { return errors_; }

  /// Ends the process, and adds its last words to the exchange.
  Ending stop();

 private:
  bool take_line();
  /// These two return whether anything came.
  bool read_output();
  bool read_errors();
  void record(Utterance::From from, std::string_view text);

  Child child_;
  std::vector<Utterance>& exchange_;
  std::string output_;
  std::size_t taken_ = 0;
  std::string line_;
  std::string errors_;
  std::string error_line_;
  std::size_t request_bytes_ = 0;
  std::size_t request_start_ = 0;  ///< In the exchange.
  bool output_open_ = true;
  bool errors_open_ = true;
  bool ended_ = false;
};

}  // namespace congkak::arena

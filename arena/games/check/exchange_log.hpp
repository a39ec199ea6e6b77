#pragma once

#include <string>
#include <vector>

#include "arena/games/check/check.hpp"
#include "arena/games/recorder.hpp"

namespace congkak::arena {

/// Keeps what was said during a check, cut to a size that a person can read.
class ExchangeLog : public Recorder {
 public:
  explicit ExchangeLog(std::vector<ExchangeLine>& exchange) : exchange_(exchange) {}

  void add(Speaker speaker, std::string_view text) override;
  void on_ignored(std::string_view line) override;

  /// The limit on the number of lines counts from here.
  void begin_request();
  /// Call when the process has ended, since its standard error may lack a last newline.
  void end_process();

  /// The tail of standard error.
  const std::string& errors() const { return errors_; }
  /// The last lines that the arena ignored since begin_request(), oldest first.
  const std::vector<std::string>& ignored() const { return ignored_; }

 private:
  void add_errors(std::string_view text);
  void add_line(ExchangeLine::From from, std::string_view text);

  std::vector<ExchangeLine>& exchange_;
  std::size_t request_start_ = 0;  ///< In the exchange.
  std::string errors_;
  std::string error_line_;
  std::vector<std::string> ignored_;
};

}  // namespace congkak::arena

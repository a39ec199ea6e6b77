#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

namespace congkak::arena {

/// Names a file in which a run keeps the number of games that it has played.
inline constexpr const char* kProgressFileVariable = "CONGKAK_PROGRESS_FILE";

/// "45s", "3m 20s" or "2h 05m".
std::string duration_text(std::chrono::seconds duration);

/// Tells how far a run is: on a terminal in a moving line, elsewhere in a line now and then.
class Progress {
 public:
  explicit Progress(std::int64_t stored_before);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void add(std::int64_t games, std::int64_t faults);
  void show(std::optional<std::int64_t> planned, const std::string& status);

  std::int64_t played() const { return played_; }
  std::chrono::duration<double> elapsed() const;

 private:
  std::string line(std::optional<std::int64_t> planned, const std::string& status) const;

  std::int64_t stored_before_;
  std::int64_t played_ = 0;
  std::int64_t faults_ = 0;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::chrono::duration<double> next_plain_line_{2};
  std::chrono::duration<double> next_file_{0};
};

}  // namespace congkak::arena

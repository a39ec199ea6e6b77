#pragma once

#include <chrono>
#include <string>

#include "arena/tournament/observer.hpp"

namespace congkak::arena {

/// Its games, faults and last trouble, for the end of a run.
std::string machine_in_full(const MachineStatus& machine);

/// Shows a run's progress: in the status line on a terminal, otherwise as an occasional line.
class ProgressLine {
 public:
  ProgressLine() = default;
  ~ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  void show(const RunProgress& progress);
  std::chrono::duration<double> elapsed() const;

 private:
  std::string text_of(const RunProgress& progress) const;

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::chrono::duration<double> next_plain_line_{2};
};

}  // namespace congkak::arena

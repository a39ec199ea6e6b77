#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "arena/processes/child.hpp"
#include "arena/processes/tree.hpp"
#include "arena/processes/warden/scratch.hpp"

namespace congkak::warden {

/// Measures all the processes below the warden against their limits.
class Meter {
 public:
  Meter(const arena::Launch& launch, const Scratch& scratch)
      : limits_(launch.limits), confined_(launch.confinement.has_value()), scratch_(scratch) {}

  /// The limit that is exceeded, if any.
  std::optional<arena::Ending> measure();
  /// Measures only the files, which are still there when the bot has ended.
  std::optional<arena::Ending> measure_scratch(std::int64_t unlisted_bytes = 0) const;

  /// Whether the bot has done enough to be worth measuring again. Far cheaper than measure().
  bool is_measurement_due();
  bool has_several_processes() const { return members_.size() > 1; }
  /// Whether the bot has ever had a child process, which the kernel could have killed.
  bool has_had_children() const { return has_had_children_; }
  /// The memory limit, if the first process has been above it at any moment. Call it when that
  /// process has ended and is not yet reaped.
  std::optional<arena::Ending> measure_peak(int bot) const;

 private:
  std::int64_t cpu_nanoseconds() const;

  arena::Limits limits_;
  bool confined_;
  const Scratch& scratch_;
  std::vector<arena::TreeMember> members_;
  std::int64_t last_cpu_ = -1;
  std::string last_newest_pid_;
  int times_put_off_ = 0;
  bool has_had_children_ = false;
  std::int64_t most_mapped_ = 0;  ///< The most bytes of files that one process had in memory.
};

}  // namespace congkak::warden

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace congkak::arena {

/// Each task is a Slurm job of its own, with one worker.
struct SlurmSpec {
  int tasks = 8;
  std::string partition;
  std::string time;               ///< For each task, as srun reads it.
  std::vector<std::string> args;  ///< More for srun.

  bool operator==(const SlurmSpec&) const = default;
};

/// An item of `machines:`: this machine, or a way to start workers. `command` runs within `slurm`,
/// and that within `ssh`.
struct MachineSpec {
  std::string name;  ///< Empty for the name of the host that plays.
  std::optional<SlurmSpec> slurm;
  std::vector<std::string> ssh;      ///< Options for ssh, and then the host.
  std::vector<std::string> command;  ///< Runs `congkak work`. Empty for this machine.
  std::string dir;                   ///< Where the command, srun or ssh is started.
  std::string folder;                ///< Where a worker keeps bots' files; empty for its $TMPDIR.
  std::optional<int> cores;          ///< For each worker.
  std::int64_t timeout_ms = 20'000;  ///< A worker that is silent for this long is given up.

  bool is_local() const { return command.empty(); }
  bool operator==(const MachineSpec&) const = default;
};

}  // namespace congkak::arena

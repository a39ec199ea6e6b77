#pragma once

#include <functional>
#include <stop_token>

#include "arena/common/model/tournament_spec.hpp"
#include "arena/machines/machine_log.hpp"

namespace congkak::arena {

struct MachineProbe {
  std::string name;
  std::optional<MachineFacts> facts;  ///< If a worker started.
  std::string problem;                ///< Why it cannot play; empty if it can.
};

/// Starts one worker of each item, all at once, and ends it again. A worker must give the
/// protections that this machine would give under `sandbox`. `on_wait` is told why a Slurm job
/// waits, from any thread.
std::vector<MachineProbe> probe_machines(const std::vector<MachineSpec>& machines,
                                         SandboxMode sandbox,
                                         const std::function<void(const std::string&)>& on_wait,
                                         const std::stop_token& stop);

}  // namespace congkak::arena

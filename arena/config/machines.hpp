#pragma once

#include "arena/common/model/tournament_spec.hpp"
#include "arena/config/yaml/setting.hpp"

namespace congkak::arena {

/// The keys `machines` and `slurm` (docs/clusters.md). All of these throw InputError.
void read_machine_keys(const Section& top, RunOptions& run, const Source& source);

/// The file of `--machines`: a map with the key `machines`, or the list alone.
std::vector<MachineSpec> load_machines(const std::string& path);

/// The machines and the sandbox of any kind of config, or of a file of `--machines`. Its other
/// values are not looked at.
RunOptions machines_of_config(const std::string& path);

}  // namespace congkak::arena

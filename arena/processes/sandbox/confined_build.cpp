#include "arena/processes/sandbox/confined_build.hpp"

#include <elf.h>

#include "arena/common/stop.hpp"
#include "arena/processes/machine_trouble.hpp"
#include "arena/processes/sandbox/denial_hint.hpp"

namespace congkak::arena {

Launch confine_build(const Program& build, const Sandbox& sandbox, std::int64_t most_mebibytes) {
  const Limits limits{.memory_mb = 4096, .processes = 1024, .scratch_mb = most_mebibytes};
  return sandbox.admit_build(locate(build), limits);
}

BuildRun run_build(const Launch& launch, std::chrono::seconds most_time,
                   const std::stop_token& stop, const OnWait& on_wait) {
  BuildRun built{run_to_end(launch, most_time, [&](Child& build) {
    throw_if_stopped(stop);
    if (on_wait) on_wait(build);
  })};
  if (built.succeeded()) return built;
  rule_out_machine(launch, built.run.ending, built.run.output);
  built.hint = denial_hint(built.run.output, launch);
  return built;
}

bool starts_as_a_program(std::string_view content) {
  return content.starts_with(ELFMAG) || content.starts_with("#!");
}

}  // namespace congkak::arena

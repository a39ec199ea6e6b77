#include "arena/machines/remote/probe.hpp"

#include <future>

#include "arena/common/stop.hpp"
#include "arena/machines/remote/link.hpp"
#include "arena/processes/sandbox/sandbox.hpp"

namespace congkak::arena {
namespace {

MachineProbe probe_machine(const MachineSpec& machine,
                           const std::function<void(const std::string&)>& on_wait,
                           const std::stop_token& stop) {
  MachineProbe probe{label_of(machine)};
  if (machine.is_local()) {
    probe.facts = facts_of_this_machine();
    probe.facts->cores = machine.cores.value_or(probe.facts->cores);
    return probe;
  }
  std::optional<WorkerLink> link;
  try {
    link.emplace(machine);
    for (std::string reason; !stop.stop_requested() && !(probe.facts = link->await_greeting(-1));) {
      const auto& wait = link->slurm_wait();
      if (wait && wait->needs_attention()) return {.name = probe.name, .problem = wait->advice()};
      if (wait && std::exchange(reason, wait->reason) != wait->reason)
        on_wait(probe.name + ": its job waits (" + reason + ")");
    }
    // The worker answers a ping only once it has made its folder.
    while (!stop.stop_requested() && !link->has_answered())
      link->receive(std::chrono::milliseconds(250), -1);
    link->close();
  } catch (const std::exception& error) {
    probe.problem = link ? link->end(error).reason : error.what();
  }
  if (probe.facts && machine.name.empty()) probe.name = probe.facts->host;
  return probe;
}

}  // namespace

std::vector<MachineProbe> probe_machines(const std::vector<MachineSpec>& machines,
                                         SandboxMode sandbox,
                                         const std::function<void(const std::string&)>& on_wait,
                                         const std::stop_token& stop) {
  const std::vector<std::string> needed = Sandbox(sandbox, true, {}).protections();
  std::vector<std::future<MachineProbe>> begun;
  begun.reserve(machines.size());
  for (const MachineSpec& machine : machines)
    begun.push_back(
        std::async(std::launch::async, [&] { return probe_machine(machine, on_wait, stop); }));
  std::vector<MachineProbe> probes;
  for (auto& one : begun) {
    MachineProbe& probe = probes.emplace_back(one.get());
    if (probe.facts && probe.problem.empty())
      probe.problem = weaker_sandbox(probe.facts->protections, needed);
  }
  throw_if_stopped(stop);
  return probes;
}

}  // namespace congkak::arena

#include "arena/machines/remote/trial.hpp"

#include <future>

#include "arena/common/stop.hpp"
#include "arena/machines/remote/link.hpp"
#include "arena/processes/sandbox/sandbox.hpp"

namespace congkak::arena {
namespace {

MachineTrial try_machine(const MachineSpec& machine,
                         const std::function<void(const std::string&)>& on_wait,
                         const std::stop_token& stop) {
  MachineTrial trial{label_of(machine)};
  if (machine.is_local()) {
    trial.facts = facts_of_this_machine();
    trial.facts->cores = machine.cores.value_or(trial.facts->cores);
    return trial;
  }
  std::optional<WorkerLink> link;
  try {
    link.emplace(machine);
    for (std::string reason; !stop.stop_requested() && !(trial.facts = link->await_greeting(-1));) {
      const auto& wait = link->slurm_wait();
      if (wait && wait->needs_attention()) return {.name = trial.name, .problem = wait->advice()};
      if (wait && std::exchange(reason, wait->reason) != wait->reason)
        on_wait(trial.name + ": its job waits (" + reason + ")");
    }
    // The worker answers a ping only once it has made its folder.
    while (!stop.stop_requested() && !link->has_answered())
      link->receive(std::chrono::milliseconds(250), -1);
    link->close();
  } catch (const std::exception& error) {
    trial.problem = link ? link->end(error).reason : error.what();
  }
  if (trial.facts && machine.name.empty()) trial.name = trial.facts->host;
  return trial;
}

}  // namespace

std::vector<MachineTrial> try_machines(const std::vector<MachineSpec>& machines,
                                       SandboxMode sandbox,
                                       const std::function<void(const std::string&)>& on_wait,
                                       const std::stop_token& stop) {
  const std::vector<std::string> needed = Sandbox(sandbox, true, {}).protections();
  std::vector<std::future<MachineTrial>> begun;
  begun.reserve(machines.size());
  for (const MachineSpec& machine : machines)
    begun.push_back(
        std::async(std::launch::async, [&] { return try_machine(machine, on_wait, stop); }));
  std::vector<MachineTrial> trials;
  for (auto& one : begun) {
    MachineTrial& trial = trials.emplace_back(one.get());
    if (trial.facts && trial.problem.empty())
      trial.problem = weaker_sandbox(trial.facts->protections, needed);
  }
  throw_if_stopped(stop);
  return trials;
}

}  // namespace congkak::arena

#include "arena/tournament/cluster/slurm.hpp"

#include <unistd.h>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/processes/program/locate.hpp"
#include "arena/tournament/cluster/tool.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

std::string slurm_tool(const std::string& name) {
  const auto path = find_command(name);
  if (!path)
    throw Failure("a run on Slurm needs " + name +
                  ", which is not on PATH; run it where you submit jobs");
  return *path;
}

/// In sbatch's file patterns, % starts a replacement.
std::string as_file_pattern(const std::string& path) {
  std::string pattern;
  for (const char letter : path) pattern.append(letter == '%' ? 2 : 1, letter);
  return pattern;
}

std::string own_jobs() { return "--user=" + std::to_string(getuid()); }

}  // namespace

SlurmJobs::SlurmJobs(std::string name)
    : name_(std::move(name)),
      sbatch_(slurm_tool("sbatch")),
      squeue_(slurm_tool("squeue")),
      scancel_(slurm_tool("scancel")) {}

std::string SlurmJobs::submit(const SlurmSpec& spec, const std::vector<int>& tasks, int cores,
                              const std::string& folder, const std::string& script) const {
  std::string array;
  for (const int task : tasks) array += (array.empty() ? "" : ",") + std::to_string(task);
  std::vector<std::string> arguments{fmt::format("--cpus-per-task={}", cores)};
  if (!spec.partition.empty()) arguments.push_back("--partition=" + spec.partition);
  if (!spec.time.empty()) arguments.push_back("--time=" + spec.time);
  arguments.insert(arguments.end(), spec.args.begin(), spec.args.end());
  // These come last, so that they override the same options in `spec.args`.
  arguments.insert(arguments.end(),
                   {"--parsable", "--no-requeue", "--job-name=" + name_, "--array=" + array,
                    "--output=" + as_file_pattern(folder) + "/shard-%a.log", script});
  const ToolResult result = run_tool(sbatch_, arguments);
  if (!result.succeeded)
    throw Failure("sbatch refused the job: " + std::string(trim(result.errors)));
  return std::string(split(result.output, ";").front());
}

std::optional<SlurmJobs::Queue> SlurmJobs::queue() const {
  const ToolResult result = run_tool(
      squeue_, {"--noheader", "--all", "--array", own_jobs(), "--name=" + name_, "--format=%t"});
  if (!result.succeeded) return std::nullopt;
  Queue found;
  for (const auto state : split(result.output, "\n")) {
    if (!state.empty()) ++(state == "PD" ? found.waiting : found.running);
  }
  return found;
}

void SlurmJobs::cancel() const { run_tool(scancel_, {own_jobs(), "--name=" + name_}); }

}  // namespace congkak::arena

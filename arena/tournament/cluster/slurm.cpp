#include "arena/tournament/cluster/slurm.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <thread>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/files.hpp"
#include "arena/common/stop.hpp"
#include "arena/common/words.hpp"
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

/// These would filter the queue, or make a command wait or ask.
constexpr std::array<std::string_view, 3> kUnwantedSettings{"SQUEUE_", "SCANCEL_", "SBATCH_WAIT="};

constexpr int kMostSubmitTries = 5;

/// Whether sbatch rejected the request itself, so that trying again cannot help.
bool is_permanent_error(const std::string& errors) {
  const std::string text = lowercase(errors);
  return std::ranges::any_of(
      std::array{"invalid", "unrecognized", "not available", "denied"},
      [&](const char* word) { return text.find(word) != std::string::npos; });
}

}  // namespace

SlurmJobs::SlurmJobs(std::string name)
    : name_(std::move(name)),
      sbatch_(slurm_tool("sbatch")),
      squeue_(slurm_tool("squeue")),
      scancel_(slurm_tool("scancel")) {}

void SlurmJobs::keep_cluster_in(std::string file) { cluster_file_ = std::move(file); }

std::vector<std::string> SlurmJobs::own_jobs() const {
  std::vector<std::string> options{"--user=" + std::to_string(getuid()), "--name=" + name_};
  std::string cluster;
  if (std::ifstream(cluster_file_) >> cluster) options.push_back("--clusters=" + cluster);
  return options;
}

std::string SlurmJobs::submit(const SlurmSpec& spec, const std::vector<int>& tasks, int cores,
                              const std::string& folder, const std::string& script,
                              const std::stop_token& stop) {
  std::string array;
  for (const int task : tasks) array += (array.empty() ? "" : ",") + std::to_string(task);
  std::vector<std::string> arguments{fmt::format("--cpus-per-task={}", cores)};
  if (!spec.partition.empty()) arguments.push_back("--partition=" + spec.partition);
  if (!spec.time.empty()) arguments.push_back("--time=" + spec.time);
  arguments.insert(arguments.end(), spec.args.begin(), spec.args.end());
  const std::string log = as_file_pattern(folder) + "/shard-%a.log";
  // These come last, so that they override the same options in `spec.args`.
  arguments.insert(arguments.end(),
                   {"--parsable", "--no-requeue", "--job-name=" + name_, "--array=" + array,
                    "--output=" + log, "--error=" + log, script});

  for (int tries = 1;; ++tries) {
    const ToolResult result = run_tool(sbatch_, arguments, kUnwantedSettings);
    if (result.succeeded) {
      const auto job_and_cluster = split(trim(result.output), ";");
      if (job_and_cluster.size() > 1) write_file(cluster_file_, job_and_cluster[1]);
      return std::string(job_and_cluster.front());
    }
    if (tries == kMostSubmitTries || is_permanent_error(result.errors)) {
      throw Failure("sbatch refused the job: " + std::string(trim(result.errors)));
    }
    for (int tick = 0; tick < 10 << tries; ++tick) {
      throw_if_stopped(stop);
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
    // The controller may have taken the job, though its answer was lost.
    if (const auto found = queue(); found && !found->empty()) return name_;
  }
}

std::optional<SlurmJobs::Queue> SlurmJobs::queue() const {
  std::vector<std::string> arguments = own_jobs();
  arguments.insert(arguments.end(), {"--noheader", "--all", "--array", "--format=task %t %r"});
  const ToolResult result = run_tool(squeue_, arguments, kUnwantedSettings);
  if (!result.succeeded) return std::nullopt;
  constexpr std::string_view kWaiting = "task PD ";
  Queue found;
  // With --clusters, there are other lines too.
  for (const auto line : split(result.output, "\n")) {
    if (!line.starts_with(kWaiting)) {
      found.running += line.starts_with("task ") ? 1 : 0;
    } else if (found.waiting++ == 0) {
      found.reason = line.substr(kWaiting.size());
    }
  }
  return found;
}

void SlurmJobs::cancel() const { run_tool(scancel_, own_jobs(), kUnwantedSettings); }

}  // namespace congkak::arena

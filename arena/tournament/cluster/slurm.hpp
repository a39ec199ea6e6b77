#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "arena/common/model/tournament_spec.hpp"

namespace congkak::arena {

/// This tournament's job arrays in Slurm. They have a name that no other job has, so a later run
/// finds them after this process is killed, and never cancels anyone else's job.
class SlurmJobs {
 public:
  /// Throws Failure if Slurm's commands are not installed.
  explicit SlurmJobs(std::string name);

  /// The jobs go to another cluster if sbatch is told so. Its name is kept in this file, for later
  /// runs.
  void keep_cluster_in(std::string file);

  /// Task N runs `script` with its output in `folder`/shard-N.log. Tries again after an error that
  /// may pass, then throws Failure with what sbatch said. Returns the job's id.
  std::string submit(const SlurmSpec& spec, const std::vector<int>& tasks, int cores,
                     const std::string& folder, const std::string& script,
                     const std::stop_token& stop);

  struct Queue {
    int waiting = 0;
    int running = 0;  ///< Or still ending.

    std::string reason;  ///< Slurm's reason for the first waiting task.
    bool empty() const { return waiting + running == 0; }
  };
  /// Nothing if the controller does not answer.
  std::optional<Queue> queue() const;
  void cancel() const;

 private:
  std::vector<std::string> own_jobs() const;

  std::string name_;
  std::string cluster_file_;
  std::string sbatch_;
  std::string squeue_;
  std::string scancel_;
};

}  // namespace congkak::arena

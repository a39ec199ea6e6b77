#pragma once

#include <deque>

#include "arena/common/model/machine_spec.hpp"
#include "arena/machines/message_pipe.hpp"
#include "arena/processes/tool.hpp"

namespace congkak::arena {

/// What a user knows an item of `machines:` by, before any worker of it has said its host's name.
std::string label_of(const MachineSpec& machine);
std::vector<std::string> labels_of(const std::vector<MachineSpec>& machines);

/// Why Slurm has not started a job yet.
struct SlurmWait {
  std::string reason;

  /// Whether waiting may never end it, as when the partition is down.
  bool needs_attention() const;
  std::string advice() const;
};

/// The arena's end of one start of a worker: the program that leads to it, such as ssh or srun, and
/// the messages over that program's standard streams. It must stay on one thread.
///
/// All its methods but end() throw Failure when the worker is lost.
class WorkerLink {
 public:
  explicit WorkerLink(const MachineSpec& machine);

  /// Waits a moment for the worker to greet, or for `wake_fd`, which may be -1. Its `cores` are
  /// those that it will play on. Refuses another version.
  std::optional<MachineFacts> await_greeting(int wake_fd);
  /// The last that was heard of its job, before the greeting.
  const std::optional<SlurmWait>& slurm_wait() const { return slurm_wait_; }

  void send(const Message& message) { pipe_.send(message); }
  bool has_unsent() const { return pipe_.has_unsent(); }
  /// Waits for at most `longest`, or for `wake_fd`, and gives what has arrived.
  std::vector<Message> receive(std::chrono::milliseconds longest, int wake_fd);
  /// Whether a ping has come back.
  bool has_answered() const { return last_delay_.has_value(); }
  /// There and back.
  Clock::duration delay() const { return delay_; }

  struct Loss {
    std::string reason;
    bool will_recur = false;  ///< It was refused for a cause that trying again does not change.
  };
  /// Ends a worker that `error` has lost, and says why in the words of ssh, Slurm or the worker.
  Loss end(const std::exception& error);
  /// Lets a sound worker exit by itself.
  void close() { tool_.stop(std::chrono::seconds(2)); }

 private:
  void exchange(std::chrono::milliseconds longest, int wake_fd);
  bool read_errors();

  const MachineSpec& machine_;
  Tool tool_;
  MessagePipe pipe_;
  bool has_greeted_ = false;
  bool has_facts_ = false;
  bool is_other_version_ = false;
  bool has_job_begun_ = false;
  std::optional<SlurmWait> slurm_wait_;
  std::string cancellation_;  ///< Why Slurm ended its job, if it did.

  bool errors_ended_ = false;
  std::string unfinished_error_;
  std::deque<std::string> last_errors_;

  Clock::time_point heard_at_ = Clock::now();
  Clock::time_point looked_at_ = heard_at_;
  Clock::time_point next_ping_;
  Clock::duration delay_ = std::chrono::milliseconds(50);
  std::optional<Clock::duration> last_delay_;
};

}  // namespace congkak::arena

#include "arena/machines/remote/link.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/build.hpp"
#include "arena/common/errors.hpp"
#include "arena/common/files.hpp"
#include "arena/common/hash.hpp"
#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {

/// The files of this folder that are compiled in, by name.
const std::map<std::string_view, std::string_view>& worker_scripts();

namespace {

using namespace std::chrono_literals;
using Words = std::vector<std::string>;

void append(Words& words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
}

/// squeue and scancel must ask the cluster that srun's options name.
Words cluster_setting(const Words& args) {
  Words setting;
  for (std::size_t i = 0; i < args.size(); ++i) {
    const std::string& word = args[i];
    if ((word == "-M" || word == "--clusters") && i + 1 < args.size())
      setting = {"env", "SLURM_CLUSTERS=" + args[i + 1]};
    if (word.starts_with("-M") && word.size() > 2)
      setting = {"env", "SLURM_CLUSTERS=" + word.substr(2)};
    if (word.starts_with("--clusters="))
      setting = {"env", "SLURM_CLUSTERS=" + word.substr(word.find('=') + 1)};
  }
  return setting;
}

Words within_slurm(const MachineSpec& machine) {
  const SlurmSpec& slurm = machine.slurm.value();
  Words words = cluster_setting(slurm.args);
  const std::string job = "congkak-" + random_seed().substr(0, 12);
  append(words, {"sh", "-s", job, fmt::format("--cpus-per-task={}", machine.cores.value_or(1))});
  if (!slurm.partition.empty()) words.push_back("--partition=" + slurm.partition);
  if (!slurm.time.empty()) words.push_back("--time=" + slurm.time);
  append(words, slurm.args);
  // These come last, so that they override the same options in `args`.
  append(words, {"--ntasks=1", "--nodes=1", "--input=all", "--output=all", "--error=all",
                 "--job-name=" + job});
  append(words, machine.command);
  return words;
}

Words start_command(const MachineSpec& machine) {
  Words command = machine.slurm ? within_slurm(machine) : machine.command;
  if (machine.ssh.empty()) return command;
  // No terminal, since it would change bytes. No question for a password or a host key, since
  // nobody would answer. No agent or ports, since strangers' bots run there.
  Words ssh{"ssh",
            "-T",
            "-a",
            "-x",
            "-oBatchMode=yes",
            "-oClearAllForwardings=yes",
            "-oRemoteCommand=none"};
  append(ssh, machine.ssh);
  ssh.push_back(join_command(command));
  return ssh;
}

bool says_any(const std::string& text, std::initializer_list<const char*> words) {
  return std::ranges::any_of(words, [lower = lowercase(text)](const char* word) {
    return lower.find(word) != std::string::npos;
  });
}

/// Slurm says `*** STEP 24.0 ON n1 CANCELLED AT 2027-03-01T12:00:00 DUE TO TIME LIMIT ***`. Empty
/// for any other line.
std::string cancellation_in(const std::string& line) {
  if (line.find(" CANCELLED AT ") == std::string::npos) return "";
  const auto cause = line.find(" DUE ");
  if (cause == std::string::npos) return "its Slurm job was cancelled";
  return "Slurm ended its job" + lowercase(line.substr(cause, line.find(" ***", cause) - cause));
}

std::int64_t microseconds_now() {
  return std::chrono::duration_cast<std::chrono::microseconds>(Clock::now().time_since_epoch())
      .count();
}

}  // namespace

std::string label_of(const MachineSpec& machine) {
  if (!machine.name.empty()) return machine.name;
  if (machine.is_local()) return name_of_this_host();
  if (!machine.ssh.empty()) return machine.ssh.back();
  return machine.slurm ? "slurm" : fs::path(machine.command.front()).filename().string();
}

std::vector<std::string> labels_of(const std::vector<MachineSpec>& machines) {
  std::vector<std::string> labels(machines.size());
  std::ranges::transform(machines, labels.begin(), label_of);
  return labels;
}

bool SlurmWait::needs_attention() const {
  constexpr std::array<std::string_view, 5> kUsual{"None", "Priority", "Resources", "BeginTime",
                                                   "Prolog"};
  // A limit on the user's running jobs ends as those jobs do.
  return std::ranges::count(kUsual, reason) == 0 &&
         !says_any(reason, {"peruser", "maxjobs", "grp"});
}

std::string SlurmWait::advice() const {
  return fmt::format(
      "Slurm holds its jobs back for the reason {}, which waiting may not end; `squeue --me` and "
      "`scontrol show job` say more",
      reason);
}

WorkerLink::WorkerLink(const MachineSpec& machine)
    : machine_(machine),
      tool_(start_command(machine), machine.dir),
      pipe_(tool_.output_fd(), tool_.input_fd()) {
  if (machine.slurm) pipe_.send_text(worker_scripts().at("slurm_job.sh"));
}

/// Returns whether there were any.
bool WorkerLink::read_errors() {
  constexpr std::size_t kLinesKept = 3;
  constexpr std::size_t kLongestLine = 400;
  std::array<char, 16384> chunk{};
  const auto count = errors_ended_ ? 0 : ::read(tool_.error_fd(), chunk.data(), chunk.size());
  errors_ended_ = count == 0;
  if (count <= 0) return false;
  for (const char letter : std::string_view(chunk.data(), static_cast<std::size_t>(count))) {
    if (letter != '\n') {
      if (unfinished_error_.size() < kLongestLine) unfinished_error_ += letter;
      continue;
    }
    const std::string line = printable(trim(std::exchange(unfinished_error_, "")));
    constexpr std::string_view kWaiting = "congkak-job PD ";
    if (line.starts_with(kWaiting)) slurm_wait_ = {line.substr(kWaiting.size())};
    if (line.starts_with("congkak-job R ")) {
      slurm_wait_.reset();
      has_job_begun_ = true;
    }
    if (line.empty() || line.starts_with("congkak-job ") || line.starts_with("CLUSTER: ")) continue;
    if (machine_.slurm && cancellation_.empty()) cancellation_ = cancellation_in(line);
    if (std::ranges::count(last_errors_, line) == 0) last_errors_.push_back(line);
    if (last_errors_.size() > kLinesKept) last_errors_.pop_front();
  }
  return true;
}

void WorkerLink::exchange(std::chrono::milliseconds longest, int wake_fd) {
  if (pipe_.has_ended()) throw Failure("its link closed");
  const auto began = Clock::now();
  const bool has_output = pipe_.exchange(longest, {errors_ended_ ? -1 : tool_.error_fd(), wake_fd});
  const bool has_errors = read_errors();
  // If the arena itself was held up, as by Ctrl-Z, the silence is not the worker's.
  const bool was_held_up = began - looked_at_ > 500ms || Clock::now() - began > longest + 500ms;
  looked_at_ = Clock::now();
  if (was_held_up || has_output || (has_errors && !has_facts_ && !has_job_begun_))
    heard_at_ = looked_at_;
  // While a job waits, only slurm_job.sh speaks, and squeue can keep that quiet for a while.
  const std::chrono::milliseconds timeout(
      std::max<std::int64_t>(machine_.timeout_ms, machine_.slurm && !has_facts_ ? 20'000 : 0));
  if (looked_at_ - heard_at_ > timeout)
    throw Failure(
        fmt::format("it was silent for {:g} s", static_cast<double>(timeout.count()) / 1000));
}

std::optional<MachineFacts> WorkerLink::await_greeting(int wake_fd) {
  exchange(250ms, wake_fd);
  while (!has_greeted_) {
    const auto line = pipe_.receive_line();
    if (!line) return std::nullopt;
    if (!line->starts_with(kWorkerGreeting)) continue;
    if (line->ends_with('\r'))
      throw Failure("its link is a terminal, which changes bytes; start it without one");
    const std::string version = printable(line->substr(kWorkerGreeting.size(), 100));
    is_other_version_ = version != build_version();
    if (is_other_version_)
      throw Failure(fmt::format("it has congkak {}, and this is {}; install the same version there",
                                version, build_version()));
    has_greeted_ = true;
  }
  auto first = pipe_.receive();
  if (!first) return std::nullopt;
  auto* facts = std::get_if<MachineFacts>(&*first);
  if (facts == nullptr) throw Failure("it did not say what its machine is");
  has_facts_ = true;
  last_errors_.clear();
  facts->host = cut_to(printable(facts->host), kMostNameCharacters);
  facts->cores =
      std::clamp(machine_.cores.value_or(machine_.slurm ? 1 : facts->cores), 1, kMostConcurrency);
  send(message::Welcome{facts->cores, machine_.timeout_ms, machine_.folder});
  return std::move(*facts);
}

std::vector<Message> WorkerLink::receive(std::chrono::milliseconds longest, int wake_fd) {
  const auto between_pings =
      std::min<std::chrono::milliseconds>(std::chrono::milliseconds(machine_.timeout_ms) / 5, 2s);
  if (Clock::now() >= next_ping_) {
    send(message::Ping{microseconds_now()});
    next_ping_ = Clock::now() + between_pings;
  }
  exchange(std::min(longest, between_pings), wake_fd);
  std::vector<Message> messages;
  while (auto arrived = pipe_.receive()) {
    const auto* ping = std::get_if<message::Ping>(&*arrived);
    if (ping == nullptr) messages.push_back(std::move(*arrived));
    if (ping == nullptr || ping->sent_us <= 0) continue;
    // The less of the last two, since one may have waited behind other messages.
    const Clock::duration delay = std::chrono::microseconds(
        std::clamp<std::int64_t>(microseconds_now() - ping->sent_us, 0, 2'000'000));
    delay_ = std::min(delay, std::exchange(last_delay_, delay).value_or(delay));
  }
  return messages;
}

WorkerLink::Loss WorkerLink::end(const std::exception& error) {
  const std::string ending = tool_.stop(pipe_.has_ended() ? 500ms : 0ms);
  // If the arena has ended the link, what srun or ssh says now is only their answer to that.
  for (int chunks = 0; pipe_.has_ended() && chunks < 8 && read_errors();) ++chunks;
  if (const auto rest = trim(unfinished_error_); !rest.empty())
    last_errors_.push_back(printable(rest));
  if (is_other_version_) return {error.what(), true};
  if (!cancellation_.empty()) return {cancellation_};

  Loss loss{error.what()};
  if (pipe_.has_ended() && last_errors_.empty()) loss.reason = "its command " + ending;
  std::string said;
  for (const std::string& line : last_errors_) said += (said.empty() ? "" : " | ") + line;
  if (!said.empty())
    loss.reason = pipe_.has_ended() ? said : loss.reason + "; it last said: " + said;
  if (has_facts_ || !pipe_.has_ended() || last_errors_.empty()) return loss;

  loss.will_recur =
      says_any(last_errors_.back(), {"invalid", "unrecognized", "not available", "denied",
                                     "verification failed", "not found", "no such file"});
  if (!machine_.ssh.empty() && says_any(said, {"permission denied (", "host key verification"}))
    loss.reason += fmt::format("; `ssh {} true` must work without asking anything",
                               join_command(machine_.ssh));
  if (says_any(said, {"congkak: not found", "congkak: command not found", "congkak: no such file"}))
    loss.reason += "; install congkak there, and give its path as `congkak:`";
  return loss;
}

}  // namespace congkak::arena

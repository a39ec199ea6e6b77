#include "arena/machines/remote/remote_worker.hpp"

#include <algorithm>

#include "arena/common/errors.hpp"

namespace congkak::arena {
namespace {

using namespace std::chrono_literals;

/// A new job may wait long in a queue, so a worker is kept through short gaps between runs.
constexpr auto kTimeToRest = 10s;
/// sshd refuses connections when more than ten are signing in, and Slurm dislikes bursts too.
constexpr auto kBetweenStarts = 100ms;
constexpr int kFailuresToGiveUp = 5;

}  // namespace

RemoteWorker::RemoteWorker(Dispatcher& dispatcher, MachineSpec machine, int task)
    : dispatcher_(dispatcher),
      machine_(std::move(machine)),
      task_(task),
      name_(label_of(machine_)),
      doorbell_(dispatcher, stop_.get_token()),
      thread_([this] { work(); }) {}

RemoteWorker::~RemoteWorker() { request_stop(); }

std::optional<std::string> RemoteWorker::why_hopeless(const PooledRun& run) const {
  const std::lock_guard lock(mutex_);
  return blocked_.contains(run.id) ? blocked_.at(run.id) : hopeless_;
}

void RemoteWorker::show(const std::string& state, int cores, double speed) {
  dispatcher_.log.set_presence(this, {name_, state, cores, speed});
}

void RemoteWorker::sleep(Clock::duration time) {
  for (const auto until = Clock::now() + time; !stop_.stop_requested() && Clock::now() < until;) {
    doorbell_.wait(std::chrono::ceil<std::chrono::milliseconds>(
        std::max(until - Clock::now(), Clock::duration())));
  }
}

bool RemoteWorker::is_wanted(bool to_start) {
  std::int64_t games = 0;
  bool has_games = false;
  std::set<std::int64_t> runs;
  for (const auto& run : dispatcher_.runs_in_turn()) {
    runs.insert(run->id);
    games += run->games_left;
    has_games = has_games || (to_start && run->feed.has_games());
  }
  std::erase_if(refusals_, [&](const auto& one) { return !runs.contains(one.first); });
  return is_needed_for(games) && (has_games || !to_start);
}

bool RemoteWorker::should_rest() {
  if (is_wanted(false)) wanted_at_ = Clock::now();
  return stop_.stop_requested() || Clock::now() - wanted_at_ > kTimeToRest;
}

void RemoteWorker::work() {
  show("resting");
  while (!stop_.stop_requested()) {
    if (!is_wanted(true)) {
      doorbell_.wait();
      continue;
    }
    sleep(task_ * kBetweenStarts);
    if (stop_.stop_requested() || !is_wanted(true)) continue;
    start_and_play();
    if (machine_.slurm) name_ = label_of(machine_);  // The next job may get another node.
    show(failures_in_a_row_ == 0 ? "resting" : "down");
    if (failures_in_a_row_ > 0)
      sleep(250ms * (1 << std::min(failures_in_a_row_, 10)));  // up to 4 minutes
  }
  dispatcher_.log.remove_presence(this);
}

void RemoteWorker::start_and_play() {
  std::optional<WorkerLink> link;
  try {
    show("starting");
    wanted_at_ = Clock::now();
    link.emplace(machine_);
    const auto facts = await_greeting(*link);
    if (!facts) return;
    play(*link, *facts);
    failures_in_a_row_ = 0;
    link->close();
  } catch (const UnfitWorker& error) {
    note_loss({error.what(), true});
  } catch (const std::exception& error) {
    if (!stop_.stop_requested())
      note_loss(link ? link->end(error) : WorkerLink::Loss{error.what(), true});
  }
}

std::optional<MachineFacts> RemoteWorker::await_greeting(WorkerLink& link) {
  while (!should_rest()) {
    doorbell_.wait(0ms);
    if (auto facts = link.await_greeting(doorbell_.fd())) return facts;
    if (const auto& wait = link.slurm_wait()) {
      show("waiting (" + wait->reason + ")");
      if (wait->needs_attention()) dispatcher_.log.note_trouble(name_, wait->advice());
    }
  }
  return std::nullopt;
}

void RemoteWorker::play(WorkerLink& link, const MachineFacts& facts) {
  if (machine_.name.empty()) name_ = facts.host;
  set_hopeless(std::nullopt);

  if (std::exchange(host_, facts.host) != facts.host) refusals_.clear();
  Conversation conversation(link, name_, facts.cores, dispatcher_, refusals_);
  std::optional<bool> was_playing;
  while (!stop_.stop_requested() && (conversation.is_playing() || !should_rest())) {
    if (std::exchange(was_playing, conversation.is_playing()) != conversation.is_playing())
      show(conversation.is_playing() ? "playing" : "ready", facts.cores, facts.speed);
    if (conversation.is_playing()) wanted_at_ = Clock::now();
    try {
      conversation.step(doorbell_);
    } catch (const Failure&) {
      conversation.hold_back_its_pairings();
      throw;
    }
    if (const std::lock_guard lock(mutex_); blocked_ != conversation.blocked())
      blocked_ = conversation.blocked();
    if (!conversation.has_delivered()) continue;
    failures_in_a_row_ = 0;
    has_ever_played_ = true;
  }
}

void RemoteWorker::note_loss(const WorkerLink::Loss& loss) {
  ++failures_in_a_row_;
  dispatcher_.log.note_trouble(name_, loss.reason);
  if (!has_ever_played_ && (loss.will_recur || failures_in_a_row_ >= kFailuresToGiveUp))
    set_hopeless(name_ + ": " + loss.reason);
}

void RemoteWorker::set_hopeless(std::optional<std::string> reason) {
  const std::lock_guard lock(mutex_);
  hopeless_ = std::move(reason);
}

}  // namespace congkak::arena

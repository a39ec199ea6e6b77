#include "arena/processes/overtime.hpp"

#include <algorithm>
#include <thread>

#include "arena/processes/machine_trouble.hpp"

namespace congkak::arena {
namespace {

using namespace std::chrono_literals;

/// Less than this is within the error of the counters and of the poller.
constexpr Overtime::Duration kLeastOvertime = 2ms;

Overtime::Time time_now() { return std::chrono::steady_clock::now(); }

Overtime::Duration scaled(Overtime::Duration time, double factor) {
  return std::chrono::duration_cast<Overtime::Duration>(time * factor);
}

}  // namespace

Overtime::Overtime(Child& child)
    : child_(child), baseline_at_(time_now()), next_reading_(baseline_at_ + 20ms) {}

void Overtime::begin_game() {
  is_new_game_ = true;
  free_share_ = 1;
  unconfirmed_in_game_ = {};
  period_ = {};
}

void Overtime::take_baseline() {
  // So readings take at most one part in this many of the time, unless the tree is very large.
  constexpr int kRestPerReading = 500;
  const Time began = time_now();
  baseline_ = CpuReading(child_.tree());
  baseline_at_ = time_now();
  next_reading_ =
      baseline_at_ + std::min<Duration>(kRestPerReading * (baseline_at_ - began), 100ms);
}

std::optional<Overtime::Time> Overtime::suspend(bool is_working) {
  child_.suspend();
  Time seen_runnable = time_now();
  for (const Time until = seen_runnable + 250ms; is_runnable(child_.tree());) {
    seen_runnable = time_now();
    if (seen_runnable > until) return std::nullopt;
    std::this_thread::sleep_for(200us);
  }
  return is_working ? seen_runnable : time_now();
}

double Overtime::probe() {
  const Time began = time_now();
  const auto tree = child_.tree();
  const CpuReading before(tree);
  double share = free_share_of_core(child_.pid());
  // Without `freeze` a program can wake itself. Then the other work may be its own.
  const auto tree_after = child_.tree();
  const bool has_run =
      CpuReading(tree_after).since(before).ran > 5ms ||
      !std::ranges::equal(tree, tree_after, {}, &TreeMember::pid, &TreeMember::pid);
  if (has_run || share > 0.8) share = 1;
  if (!has_run) period_.suspended += time_now() - began;
  free_share_ = std::min(free_share_, share);
  return share;
}

Overtime::Duration Overtime::time_lost(Duration allowance, std::optional<Time> stopped) {
  const CpuUse used = use();
  if (stopped) period_.suspended += time_now() - *stopped;
  const Duration passed = time_now() - baseline_at_ - period_.suspended;
  const Duration not_running = std::max(passed - used.ran, Duration());
  // The counters lack a wait that has not ended yet.
  const Duration waited = stopped ? used.waited : not_running;
  const Duration on_trust =
      std::max(std::clamp<Duration>(allowance, 100ms, 1s) - unconfirmed_in_game_, Duration());
  // A probe is short, and may get more than the program did. The square is the margin for that.
  const auto least_share = [&] { return std::max(free_share_ * free_share_, 0.01); };
  const auto confirmed = [&] { return scaled(passed, 1 - least_share()); };
  if (waited > confirmed() + on_trust / 4 || used.ran_by_ended > kLeastOvertime) probe();

  const Duration claimed = waited + scaled(used.ran_by_ended, 1 / least_share() - 1);
  const Duration granted = std::min(claimed, confirmed() + on_trust);
  period_.unconfirmed = std::max(granted - confirmed(), Duration());
  return std::min(granted + period_.stalled, not_running);
}

std::optional<Overtime::Time> Overtime::extend(Time asked, Duration allowance) {
  // If the arena itself has woken far too late, the stall may have begun at any time before.
  const Duration overslept = time_now() - std::max<Time>(asked + allowance, extended_to_);
  if (overslept > 100ms && period_.stalled == Duration()) period_.stalled = overslept + allowance;

  // On a busy machine the arena waits for a core too, while it keeps the program suspended. Where
  // it is unclear how long that was, only a program that was at work gets the benefit of the doubt.
  const bool is_working = is_runnable(child_.tree());
  const Duration lost = time_lost(allowance, suspend(is_working));
  const auto deadline = [&] {
    return asked + allowance + lost + period_.suspended - period_.spent;
  };
  const bool is_owed_time = deadline() - time_now() >= kLeastOvertime;
  const bool is_starved = is_owed_time &&
                          time_now() - asked > std::max<Duration>(10 * allowance, 1s) &&
                          probe() < 1.0 / 3;
  const Time resuming = time_now();
  child_.resume();
  if (is_working) period_.suspended += time_now() - resuming;
  if (is_starved) throw MachineBusy("other work on this machine leaves too little CPU time");
  if (!is_owed_time) return std::nullopt;
  return extended_to_ = deadline();
}

}  // namespace congkak::arena

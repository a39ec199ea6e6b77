#include "arena/machines/dispatcher.hpp"

#include <poll.h>
#include <sys/eventfd.h>

#include <algorithm>

#include "arena/common/errors.hpp"

namespace congkak::arena {

void Dispatcher::add(std::shared_ptr<PooledRun> run) {
  std::unique_lock lock(mutex_);
  owners_.try_emplace(run->terms.account.group);
  runs_.push_back(std::move(run));
  lock.unlock();
  wake_machines();
}

void Dispatcher::remove(const PooledRun& run) {
  const std::lock_guard lock(mutex_);
  std::erase_if(runs_, [&](const auto& one) { return one.get() == &run; });
}

bool Dispatcher::has_one_run() const {
  const std::lock_guard lock(mutex_);
  return runs_.size() == 1;
}

std::vector<std::shared_ptr<PooledRun>> Dispatcher::runs_in_turn() const {
  std::unique_lock lock(mutex_);
  std::vector<std::shared_ptr<PooledRun>> runs = runs_;
  if (runs.size() < 2) return runs;

  std::map<std::shared_ptr<PooledRun>, std::tuple<bool, double, double>> ranks;
  for (const auto& run : runs) {
    const auto& [group, owner] = run->terms.account;
    ranks[run] = {true, groups_.seconds_of(group), owners_.at(group).seconds_of(owner)};
  }
  lock.unlock();
  for (auto& [run, rank] : ranks) std::get<bool>(rank) = !run->feed.is_urgent();
  std::ranges::stable_sort(runs, {}, [&](const auto& run) { return ranks.at(run); });
  return runs;
}

void Dispatcher::charge(const Account& account, double expected_seconds) {
  const std::lock_guard lock(mutex_);
  groups_.serve(account.group, expected_seconds);
  owners_[account.group].serve(account.owner, expected_seconds);
}

void Dispatcher::correct_charge(const Account& account, double seconds) {
  const std::lock_guard lock(mutex_);
  groups_.correct(account.group, seconds);
  owners_[account.group].correct(account.owner, seconds);
}

void Dispatcher::wake_machines() {
  const std::lock_guard lock(mutex_);
  for (const Doorbell* doorbell : doorbells_) doorbell->ring();
}

Doorbell::Doorbell(Dispatcher& dispatcher, const std::stop_token& stop)
    : dispatcher_(dispatcher),
      event_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)),
      on_stop_(stop, [this] { ring(); }) {
  if (!event_) throw Failure(with_errno("cannot make an event for a machine"));
  const std::lock_guard lock(dispatcher_.mutex_);
  dispatcher_.doorbells_.insert(this);
}

Doorbell::~Doorbell() {
  const std::lock_guard lock(dispatcher_.mutex_);
  dispatcher_.doorbells_.erase(this);
}

void Doorbell::ring() const { eventfd_write(event_.get(), 1); }

void Doorbell::wait(std::optional<std::chrono::milliseconds> longest) const {
  pollfd watched{.fd = event_.get(), .events = POLLIN};
  if (::poll(&watched, 1, longest ? static_cast<int>(longest->count()) : -1) <= 0) return;
  eventfd_t rings = 0;
  eventfd_read(event_.get(), &rings);
}

}  // namespace congkak::arena

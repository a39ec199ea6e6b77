#include "arena/tournament/game_factory.hpp"

#include <algorithm>
#include <memory>
#include <mutex>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/hash.hpp"
#include "arena/processes/program/version.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

/// Notices that a bot given by command is no longer the version that its games are stored under.
class VersionWatch {
 public:
  explicit VersionWatch(const PlannedEntry& planned) : planned_(planned), stamp_(planned.stamp) {}

  void check() {
    const std::lock_guard lock(mutex_);
    if (is_unchanged()) return;
    throw Failure(fmt::format(
        "the files of the bot {} changed during the run, and games of two versions must not be "
        "rated as one; put them back, or run again to see the other ways on",
        in_quotes(planned_.entry.version.name)));
  }

 private:
  bool is_unchanged() {
    try {
      std::string stamp = change_stamp(*planned_.located);
      if (stamp == stamp_) return true;
      if (version_hash(*planned_.located) != planned_.entry.version.hash) return false;
      stamp_ = std::move(stamp);
      return true;
    } catch (const InputError&) {
      return false;  // a file is gone
    }
  }

  const PlannedEntry& planned_;
  std::mutex mutex_;
  std::string stamp_;
};

}  // namespace

GameFactory::GameFactory(const Plan& plan, const ActiveEntries& active)
    : spec_(plan.spec), openings_(plan.spec) {
  for (const std::string& name : active.names) {
    const PlannedEntry& planned = *std::ranges::find_if(
        plan.entries, [&](const PlannedEntry& one) { return one.entry.version.name == name; });
    Bot& bot = bots_.emplace_back();
    bot.name = name;
    bot.time = planned.time;
    if (!planned.located) continue;
    bot.launch = plan.launches.at(name);
    if (planned.entry.version.submitted()) continue;
    bot.check_unchanged = [watch = std::make_shared<VersionWatch>(planned)] { watch->check(); };
  }
}

GameSetup GameFactory::setup_for(const GameKey& key) const {
  GameSetup setup{.key = key,
                  .rules = spec_.rules,
                  .goal = spec_.goal(),
                  .adjudicate = spec_.adjudicate,
                  .opening = openings_.for_game(key)};
  const std::uint64_t bits =
      hash_fields({"game", *spec_.seed, bots_[key.first].name, bots_[key.second].name,
                   std::to_string(key.round), std::to_string(key.number)});
  // Separate bits of a one-way hash, so that neither says anything about the other.
  constexpr std::uint64_t kBelow2To31 = 0x7FFF'FFFF;
  setup.seeds = {static_cast<std::uint32_t>(bits & kBelow2To31),
                 static_cast<std::uint32_t>((bits >> 32) & kBelow2To31)};
  for (const Seat seat : kSeats) setup.time[seat] = bots_[key.bot_at(seat)].time;
  return setup;
}

void GameFactory::check_unchanged() {
  const auto start = std::chrono::steady_clock::now();
  if (start < next_check_) return;
  for (const Bot& bot : bots_) bot.check_unchanged();
  next_check_ = start + 200 * (std::chrono::steady_clock::now() - start);
}

}  // namespace congkak::arena

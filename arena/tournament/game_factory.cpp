#include "arena/tournament/game_factory.hpp"

#include <algorithm>
#include <memory>
#include <mutex>
#include <utility>

#include "arena/common/hash.hpp"

namespace congkak::arena {

GameFactory::GameFactory(const Plan& plan, const ActiveEntries& active, GameOptions options)
    : spec_(plan.spec), openings_(plan.spec), options_(std::move(options)) {
  for (const std::string& name : active.names) {
    const PlannedEntry& planned = *std::ranges::find_if(
        plan.entries, [&](const PlannedEntry& one) { return one.entry.version.name == name; });
    Bot& bot = bots_.emplace_back();
    bot.name = name;
    bot.time = planned.time;
    if (!planned.located) continue;
    bot.launch = plan.launches.at(name);
    bot.watch = planned.watch;
    bot.warn = [this](std::string warning) {
      const std::lock_guard lock(mutex_);
      warnings_.push_back(std::move(warning));
    };
  }
}

GameSetup GameFactory::setup_for(const GameKey& key) const {
  GameSetup setup{.key = key,
                  .rules = spec_.conditions.rules,
                  .goal = goal_of(spec_.conditions.scoring),
                  .adjudicate = spec_.conditions.adjudicate,
                  .opening = openings_.for_game(key)};
  const std::uint64_t bits =
      hash_fields({"game", *spec_.conditions.seed, bots_[key.first].name, bots_[key.second].name,
                   std::to_string(key.round), std::to_string(key.number)});
  // Separate bits of a one-way hash, so that neither says anything about the other.
  constexpr std::uint64_t kBelow2To31 = 0x7FFF'FFFF;
  setup.seeds = {static_cast<std::uint32_t>(bits & kBelow2To31),
                 static_cast<std::uint32_t>((bits >> 32) & kBelow2To31)};
  for (const Seat seat : kSeats) setup.time[seat] = bots_[key.bot_at(seat)].time;
  if (options_) setup.options = options_(key);
  return setup;
}

std::vector<std::string> GameFactory::take_warnings() {
  const std::lock_guard lock(mutex_);
  return std::exchange(warnings_, {});
}

void GameFactory::check_unchanged() {
  const auto start = std::chrono::steady_clock::now();
  if (start < next_check_) return;
  for (const Bot& bot : bots_) {
    if (bot.watch) bot.watch->check_files();
  }
  next_check_ = start + 200 * (std::chrono::steady_clock::now() - start);
}

}  // namespace congkak::arena

#include "arena/tournament/lineup.hpp"

#include <algorithm>
#include <memory>
#include <mutex>

#include <fmt/core.h>

#include "arena/base/errors.hpp"
#include "arena/base/hash.hpp"
#include "arena/program/version.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

/// Notices that a bot given by command is no longer the version that its games are stored under.
class VersionWatch {
 public:
  explicit VersionWatch(const Entrant& entrant) : entrant_(entrant), stamp_(entrant.stamp) {}

  void check() {
    const std::lock_guard lock(mutex_);
    if (is_unchanged()) return;
    throw Failure(fmt::format(
        "the files of the bot {} changed during the run, and games of two versions must not be "
        "rated as one; put them back, or run again to see the other ways on",
        in_quotes(entrant_.entry.version.name)));
  }

 private:
  bool is_unchanged() {
    try {
      std::string stamp = change_stamp(*entrant_.located);
      if (stamp == stamp_) return true;
      if (version_hash(*entrant_.located) != entrant_.entry.version.hash) return false;
      stamp_ = std::move(stamp);
      return true;
    } catch (const InputError&) {
      return false;  // a file is gone
    }
  }

  const Entrant& entrant_;
  std::mutex mutex_;
  std::string stamp_;
};

}  // namespace

Lineup::Lineup(const Plan& plan, const Field& field) : spec_(plan.spec), openings_(plan.spec) {
  for (const std::string& name : field.names) {
    const Entrant& entrant = *std::ranges::find_if(
        plan.roster, [&](const Entrant& one) { return one.entry.version.name == name; });
    Contestant& contestant = contestants_.emplace_back();
    contestant.name = name;
    contestant.time = entrant.time;
    if (!entrant.located) continue;
    contestant.launch = plan.launches.at(name);
    if (entrant.entry.version.submitted()) continue;
    contestant.check_unchanged = [watch = std::make_shared<VersionWatch>(entrant)] {
      watch->check();
    };
  }
}

GameSetup Lineup::setup_for(const GameKey& key) const {
  GameSetup setup{.key = key,
                  .rules = spec_.rules,
                  .goal = spec_.goal(),
                  .adjudicate = spec_.adjudicate,
                  .opening = openings_.for_game(key)};
  const std::uint64_t bits =
      hash_fields({"game", *spec_.seed, contestants_[key.first].name, contestants_[key.second].name,
                   std::to_string(key.round), std::to_string(key.number)});
  // Separate bits of a one-way hash, so that neither says anything about the other.
  constexpr std::uint64_t kBelow2To31 = 0x7FFF'FFFF;
  setup.seeds = {static_cast<std::uint32_t>(bits & kBelow2To31),
                 static_cast<std::uint32_t>((bits >> 32) & kBelow2To31)};
  for (const Seat seat : kSeats) setup.time[seat] = contestants_[key.bot_at(seat)].time;
  return setup;
}

void Lineup::check_unchanged() {
  const auto start = std::chrono::steady_clock::now();
  if (start < next_check_) return;
  for (const Contestant& contestant : contestants_) contestant.check_unchanged();
  next_check_ = start + 200 * (std::chrono::steady_clock::now() - start);
}

}  // namespace congkak::arena

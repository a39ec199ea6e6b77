#include "arena/machines/remote/refusals.hpp"

#include <algorithm>

#include "arena/games/trial_start.hpp"

namespace congkak::arena {
namespace {

constexpr int kFailuresOfAPairing = 4;

/// Whether it starts every time; nothing until that is known. One that fails now and then has only
/// itself to blame.
std::optional<bool> starts_here(Contestant& contestant) {
  std::call_once(contestant.start_is_tried, [&] {
    contestant.trying_start = std::jthread([&](const std::stop_token& stop) {
      bool starts = true;
      try {
        for (int tries = 0; starts && tries < 3; ++tries)
          starts = !try_start_in_time(contestant.bot.launch, contestant.bot.time, stop);
      } catch (const std::exception&) {
        starts = true;  // Trouble on this machine proves nothing against the bot.
      }
      contestant.starts_here = starts;
    });
  });
  return contestant.starts_here;
}

}  // namespace

bool Refusals::refuses(const GameKey& game) const {
  if (bots_.contains(game.first) || bots_.contains(game.second)) return true;
  const auto found = pairings_.find({game.first, game.second});
  return found != pairings_.end() && Clock::now() < found->second.until;
}

std::string Refusals::final_reason() const {
  std::string reason;
  for (const auto& [bots, pairing] : pairings_) {
    if (pairing.until == Clock::time_point::max()) reason = pairing.reason;
    if (pairing.until != Clock::time_point::max() &&
        Clock::now() < pairing.until + std::chrono::seconds(1))
      return "";
  }
  for (const auto& [index, bot] : bots_) {
    if (!bot.is_reviewed) return "";
    reason = bot.reason;
  }
  return reason;
}

void Refusals::add_bot(int bot, std::string reason, bool was_tried) {
  bots_.try_emplace(bot, RefusedBot{std::move(reason), was_tried});
}

Refusals::Review Refusals::review(GameFeed& feed) {
  Review review;
  for (auto& [index, bot] : bots_) {
    const auto starts = bot.is_reviewed   ? std::nullopt
                        : bot.needs_trial ? starts_here(feed.bot(index))
                                          : true;
    if (!starts) continue;
    bot.is_reviewed = true;
    *starts ? review.reasons.push_back(bot.reason) : review.broken_bots.push_back(index);
  }
  for (const int bot : review.broken_bots) bots_.erase(bot);
  return review;
}

void Refusals::add_failure(const GameKey& game, const std::string& reason) {
  using namespace std::chrono_literals;
  RefusedPairing& pairing = pairings_[{game.first, game.second}];
  // Several cores may fail at once for one cause.
  if (Clock::now() < pairing.until) return;
  pairing.reason = reason;
  const bool is_final = ++pairing.failures >= kFailuresOfAPairing && !reason.empty();
  pairing.until = is_final ? Clock::time_point::max()
                           : Clock::now() + 250ms * (1 << std::min(2 * pairing.failures - 2, 10));
}

}  // namespace congkak::arena

#include "arena/table/table.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "arena/base/signals.hpp"
#include "arena/table/cores.hpp"

namespace congkak::arena {
namespace {

using namespace std::chrono_literals;

/// Waking another core costs about 25 microseconds each way. For a bot that thinks much longer
/// than that, the freedom to use any core is worth more.
constexpr auto kAtOnce = 500us;

bool depends_on_time(const GameSetup& setup, const GameRecord& game) {
  return setup.time.south.on_clock() || setup.time.north.on_clock() ||
         is_fault(game.outcome.reason);
}

}  // namespace

Table::Table(TableOptions options, const StopBell& bell)
    : options_(std::move(options)), home_{options_.home_core}, poller_(&bell) {
  keep_this_thread_on(options_.cores);
}

GameRecord Table::play(const GameSetup& setup, PerSeat<Contestant*> contestants) {
  const PerSeat<ProcessPlayer*> players{&seat(*contestants.south), &seat(*contestants.north)};
  dismiss_all_but(static_cast<std::size_t>(options_.most_processes), 200ms);
  std::for_each(std::next(players_.begin(), 2), players_.end(), [](auto& idle) { idle.park(); });

  while (true) {
    if (!options_.transcripts.empty()) {
      const std::string title =
          fmt::format("round {}, game {}: {} (south) against {} (north)", setup.key.round,
                      setup.key.number, contestants.south->name, contestants.north->name);
      for (const Seat side : kSeats) players[side]->remark(title);
    }
    const int continued = times_continued();
    GameRecord game = play_game(setup, {players.south, players.north}, place(players));
    // Time that passed while the arena itself was stopped must cost no bot a game.
    if (times_continued() != continued && depends_on_time(setup, game)) continue;

    for (const Seat side : kSeats) {
      if (const auto pace = players[side]->pace())
        contestants[side]->answers_at_once = *pace < kAtOnce;
    }
    if (options_.restart) dismiss_all_but(0, 200ms);
    return game;
  }
}

void Table::close() { dismiss_all_but(0, 1s); }

ProcessPlayer& Table::seat(Contestant& contestant) {
  const auto known = std::ranges::find_if(
      players_, [&](const ProcessPlayer& player) { return &player.contestant() == &contestant; });
  if (known != players_.end()) {
    players_.splice(players_.begin(), players_, known);
    return players_.front();
  }
  ProcessPlayer::Options options{.freeze = options_.freeze, .cores = options_.cores};
  if (!options_.transcripts.empty()) {
    options.transcript = fmt::format("{}/{}.table-{}.log", options_.transcripts,
                                     as_file_name(contestant.name), options_.number);
  }
  return players_.emplace_front(contestant, poller_, std::move(options));
}

/// A round trip to a bot is several times faster within one core than between two.
Asking Table::place(PerSeat<ProcessPlayer*> players) {
  const bool home = !options_.restart && players.south->contestant().answers_at_once &&
                    players.north->contestant().answers_at_once;
  const std::vector<int>& cores = home ? home_ : options_.cores;
  if (std::exchange(at_home_, home) != home) keep_this_thread_on(cores);
  for (const Seat side : kSeats) players[side]->keep_on(cores);
  return options_.has_spare_core && !options_.freeze && !home ? Asking::at_once : Asking::in_turn;
}

void Table::dismiss_all_but(std::size_t kept, std::chrono::milliseconds patience) {
  if (players_.size() <= kept) return;
  const auto first = std::next(players_.begin(), static_cast<std::ptrdiff_t>(kept));
  std::for_each(first, players_.end(), [](auto& player) { player.say_goodbye(); });
  const auto deadline = Clock::now() + patience;
  std::for_each(first, players_.end(), [&](auto& player) { player.await_exit(deadline); });
  players_.erase(first, players_.end());
}

}  // namespace congkak::arena

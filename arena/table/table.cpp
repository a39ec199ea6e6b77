#include "arena/table/table.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "arena/base/signals.hpp"
#include "arena/table/cores.hpp"

namespace congkak::arena {
namespace {

using namespace std::chrono_literals;

constexpr auto kTimeToQuit = 200ms;

bool depends_on_time(const GameSetup& setup, const GameRecord& game) {
  return setup.time.south.on_clock() || setup.time.north.on_clock() ||
         is_fault(game.outcome.reason);
}

}  // namespace

Table::Table(TableOptions options, const StopBell& bell)
    : options_(std::move(options)), home_{options_.home_core}, poller_(&bell) {
  keep_this_thread_on(options_.cores);
}

void Table::play(Contestant& first, Contestant& second, GameSource& source) {
  const Pair players{&seat(first), &seat(second)};
  dismiss_all_but(static_cast<std::size_t>(options_.most_processes), kTimeToQuit);
  std::for_each(std::next(players_.begin(), 2), players_.end(), [](auto& idle) { idle.park(); });

  while (source.has_more()) {
    int width = options_.batch;
    for (ProcessPlayer* player : players) {
      if (width > 1) width = std::min(width, player->offered_batch());
    }
    if (width > 1) {
      for (const GameSetup& setup : play_batch(players, width, source))
        source.hand_in(play_alone(players, setup));
    } else {
      source.hand_in(play_alone(players, source.take()));
    }
  }
  flush(players);
}

GameRecord Table::play_alone(Pair players, const GameSetup& setup) {
  PerSeat<ProcessPlayer*> seated{players[0], players[1]};
  if (setup.key.seat_of_first() == Seat::north) std::swap(seated.south, seated.north);
  while (true) {
    if (!options_.transcripts.empty()) {
      const std::string title = fmt::format(
          "round {}, game {}: {} (south) against {} (north)", setup.key.round, setup.key.number,
          seated.south->contestant().name, seated.north->contestant().name);
      for (ProcessPlayer* player : players) player->remark(title);
    }
    const int continued = times_continued();
    const Asking asking = place(players);
    if (!at_home_ || !std::ranges::all_of(players, &ProcessPlayer::is_running)) flush(players);
    GameRecord game = play_game(setup, {seated.south, seated.north}, asking);
    if (options_.restart) end_processes(players);
    // Time that passed while the arena itself was stopped must cost no bot a game.
    if (times_continued() == continued || !depends_on_time(setup, game)) return game;
  }
}

std::vector<GameSetup> Table::play_batch(Pair players, int width, GameSource& source) {
  Batch batch(players, width, source);
  const int continued = times_continued();
  for (int round = 0; batch.refill(); ++round) {
    if (round % 32 == 0) place(players);
    if (!batch.ask_all() || times_continued() != continued) {
      end_processes(players);  // they are in the middle of games that will not go on
      return batch.unfinished();
    }
    batch.hand_in_finished();
  }
  return {};
}

void Table::flush(Pair players) {
  for (ProcessPlayer* player : players) player->flush();
}

void Table::end_processes(Pair players) {
  for (ProcessPlayer* player : players) player->say_goodbye();
  const auto deadline = Clock::now() + kTimeToQuit;
  for (ProcessPlayer* player : players) player->await_exit(deadline);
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
Asking Table::place(Pair players) {
  bool home = !options_.restart;
  for (ProcessPlayer* player : players) {
    player->note_pace();
    home = home && player->contestant().answers_at_once;
  }
  const std::vector<int>& cores = home ? home_ : options_.cores;
  if (std::exchange(at_home_, home) != home) keep_this_thread_on(cores);
  for (ProcessPlayer* player : players) player->keep_on(cores, home);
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

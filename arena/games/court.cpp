#include "arena/games/court.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/games/cores.hpp"

namespace congkak::arena {
namespace {

using namespace std::chrono_literals;

constexpr auto kTimeToQuit = 200ms;

bool depends_on_time(const GameSetup& setup, const GameRecord& game) {
  return setup.time.south.on_clock() || setup.time.north.on_clock() ||
         is_fault(game.outcome.reason);
}

}  // namespace

Court::Court(CourtOptions options, int number, const std::stop_token& stop)
    : options_(std::move(options)), number_(number), poller_(stop) {}

void Court::move_to(const Placement& placement) {
  cores_ = options_.freeze ? placement.own_cores : placement.all_cores;
  shared_core_ = {placement.own_cores.front()};
  has_spare_core_ = placement.has_spare_core;
  shares_core_ = false;
  keep_this_thread_on(cores_);
}

void Court::play(Bot& first, Bot& second, GameSource& source) {
  const Pair players{&player_for(first), &player_for(second)};
  end_all_but(static_cast<std::size_t>(options_.most_processes));
  std::for_each(std::next(players_.begin(), 2), players_.end(), [](auto& idle) { idle.park(); });

  for (ProcessPlayer* player : players) {
    player->set_freeze(options_.freeze);
    player->set_starting_cores(cores_);
  }
  while (source.has_more()) {
    if (const int width = batch_width(players); width > 1) {
      for (const GameSetup& setup : play_batch(players, width, source))
        source.finish_game(play_alone(players, setup));
    } else {
      source.finish_game(play_alone(players, source.take()));
    }
  }
  flush(players);
}

GameRecord Court::play_alone(Pair players, const GameSetup& setup) {
  PerSeat<ProcessPlayer*> seated{players[0], players[1]};
  if (setup.key.seat_of_first() == Seat::north) std::swap(seated.south, seated.north);
  while (true) {
    auto gaps = add_game_titles(players, setup.key, 0);
    const int signals = options_.times_signalled();
    const Asking asking = assign_cores(players);
    if (!shares_core_ || !std::ranges::all_of(players, &ProcessPlayer::is_running)) flush(players);
    try {
      GameRecord game = play_game(setup, {seated.south, seated.north}, asking);
      spoiled_in_a_row_ = 0;
      game.transcript_gaps = std::move(gaps);
      if (options_.restart) end_processes(players);
      // A game that a suspension or a shutdown of the arena may have decided is played again.
      if (options_.times_signalled() == signals || !depends_on_time(setup, game)) return game;
    } catch (const MachineBusy& trouble) {
      recover(players, trouble);
    }
  }
}

int Court::batch_width(Pair players) {
  if (options_.batch <= 1) return 1;
  try {
    return std::min({options_.batch, players[0]->offered_batch(), players[1]->offered_batch()});
  } catch (const MachineBusy& trouble) {
    recover(players, trouble);
    return 1;
  }
}

std::vector<GameSetup> Court::play_batch(Pair players, int width, GameSource& source) {
  Batch batch(players, width, source);
  const int signals = options_.times_signalled();
  try {
    for (int round = 0; batch.refill(); ++round) {
      if (round % 32 == 0) assign_cores(players);
      if (!batch.ask_all() || options_.times_signalled() != signals) {
        end_processes(players);  // they are in the middle of games that will not go on
        break;
      }
      batch.finish_ended_games();
    }
  } catch (const MachineBusy& trouble) {
    recover(players, trouble);
  }
  return batch.unfinished();
}

void Court::recover(Pair players, const MachineBusy& trouble) {
  end_processes(players);
  // The other work may have been the opponent's, thinking out of turn.
  for (ProcessPlayer* player : players) player->set_freeze(true);
  const auto& warn = players[0]->bot().warn;
  if (++spoiled_in_a_row_ == 1)
    return warn(fmt::format("{}; the game is played again", trouble.what()));
  if (!options_.waits_while_busy && spoiled_in_a_row_ > 2) throw MachineBusy(trouble.what());
  warn(fmt::format("{}; as that goes on, play pauses, and is tried again from time to time",
                   trouble.what()));
  poller_.sleep(250ms * (1 << std::min(spoiled_in_a_row_, 7)));  // from 1 s up to 32 s
}

void Court::flush(Pair players) {
  for (ProcessPlayer* player : players) player->flush();
}

void Court::end_processes(Pair players) {
  for (ProcessPlayer* player : players) player->send_quit();
  const auto deadline = Clock::now() + kTimeToQuit;
  for (ProcessPlayer* player : players) player->await_exit(deadline);
}

void Court::send_quit() {
  for (ProcessPlayer& player : players_) player.send_quit();
}

void Court::await_exit(Clock::time_point deadline) {
  for (ProcessPlayer& player : players_) player.await_exit(deadline);
}

ProcessPlayer& Court::player_for(Bot& bot) {
  const auto known = std::ranges::find_if(
      players_, [&](const ProcessPlayer& player) { return &player.bot() == &bot; });
  if (known != players_.end()) {
    players_.splice(players_.begin(), players_, known);
    return players_.front();
  }
  ProcessPlayer::Options options{.freeze = options_.freeze,

                                 .most_transcript_bytes = options_.most_transcript_bytes};
  if (!options_.transcripts.empty()) {
    options.transcript =
        fmt::format("{}/{}.table-{}.log", options_.transcripts, as_file_name(bot.name), number_);
  }
  return players_.emplace_front(bot, poller_, std::move(options));
}

/// A round trip to a bot is several times faster within one core than between two.
Asking Court::assign_cores(Pair players) {
  bool share = !options_.restart;
  for (ProcessPlayer* player : players) {
    player->note_pace();
    share = share && player->bot().is_quick;
  }
  const std::vector<int>& cores = share ? shared_core_ : cores_;
  if (std::exchange(shares_core_, share) != share) keep_this_thread_on(cores);
  for (ProcessPlayer* player : players) player->keep_on(cores, share);
  return has_spare_core_ && !options_.freeze && !share ? Asking::at_once : Asking::in_turn;
}

void Court::end_all_but(std::size_t kept) {
  if (players_.size() <= kept) return;
  const auto first = std::next(players_.begin(), static_cast<std::ptrdiff_t>(kept));
  std::for_each(first, players_.end(), [](auto& player) { player.send_quit(); });
  const auto deadline = Clock::now() + kTimeToQuit;
  std::for_each(first, players_.end(), [&](auto& player) { player.await_exit(deadline); });
  players_.erase(first, players_.end());
}

}  // namespace congkak::arena

#include "arena/reports/analysis/bot_input.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/config/overrides.hpp"
#include "arena/games/referee/audit.hpp"

namespace congkak::arena {
namespace {

Referee referee_of(const StoredGame& game, const StoredSetup& stored,
                   const PerSeat<TimeControl>& time) {
  const GameRecord& record = game.record;
  const auto opening = std::span(record.log).first(record.opening_steps);
  GameSetup setup{.rules = game.rules,
                  .goal = goal_of(stored.conditions.scoring),
                  .adjudicate = stored.conditions.adjudicate,
                  .opening = {record.position, {opening.begin(), opening.end()}},
                  .time = time};
  for (const Seat seat : kSeats) {
    setup.seeds[seat] = stored.seeds[seat].value_or(0);
    setup.options[seat] = stored.entries[seat].version.options;
  }
  return Referee(std::move(setup));
}

/// Whether a bot failed before the game began. Only then can it fault without being asked.
bool failed_to_start(const GameRecord& record, const Referee& referee) {
  return record.answers.empty() && std::ranges::any_of(kSeats, [&](Seat seat) {
           const auto& fault = record.faults[seat];
           return fault && (fault->reason == Reason::startup || !referee.awaits(seat));
         });
}

}  // namespace

StoredGame load_replayable_game(const Database& database, std::int64_t id,
                                const std::optional<std::string>& tournament) try {
  StoredGame game = load_game(database, id, tournament);
  // With a majority allowed, the audit passes games of both kinds of adjudication.
  if (const auto problem = audit(game.record, game.rules, Adjudication::majority))
    throw ParseError(*problem);
  return game;
} catch (const ParseError& error) {
  throw Failure(fmt::format("game {} is damaged: {}", id, error.what()));
}

PerSeat<TimeControl> stored_times(const StoredSetup& setup) {
  return {parse_time_control(setup.entries.south.time),
          parse_time_control(setup.entries.north.time)};
}

BotInput input_of(const StoredGame& game, const StoredSetup& setup, Seat seat,
                  const PerSeat<TimeControl>& time) {
  const GameRecord& record = game.record;
  Referee referee = referee_of(game, setup, time);
  if (failed_to_start(record, referee)) return {};

  BotInput input{.start = referee.start_for(seat)};
  const auto note_request = [&](std::size_t index, int hole) {
    if (!referee.awaits(seat)) return;
    input.requests.push_back({static_cast<int>(index) + 1,
                              {referee.request_for(seat), referee.allowance_for(seat)},
                              hole});
  };
  auto answer = record.answers.begin();
  for (std::size_t index = record.opening_steps; index < record.log.size() && !referee.over();
       ++index) {
    const Step step = record.log[index];
    if (step.is_pass()) continue;
    note_request(index, step.hole(seat));
    PerSeat<std::optional<Reply>> replies;
    for (const Seat chooser : kSeats) {
      if (step.hole(chooser) != 0) replies[chooser] = *answer++;
    }
    referee.accept(std::move(replies));
  }
  if (!referee.over()) {
    note_request(record.log.size(), 0);
    PerSeat<std::optional<Reply>> faults;
    for (const Seat culprit : kSeats) {
      if (const auto& fault = record.faults[culprit]) faults[culprit] = *fault;
    }
    referee.accept(std::move(faults));
  }
  if (!record.faults[seat]) append_line(input.end, referee.end_for(seat));
  return input;
}

std::string to_lines(const BotInput& input) {
  std::string lines(protocol::kGreeting);
  if (input.start) append_line(lines, *input.start);
  std::uint64_t id = 0;
  for (const SentRequest& sent : input.requests) {
    protocol::Request request = sent.question.request;
    request.id = ++id;
    append_line(lines, request);
  }
  if (!input.end.empty()) lines.append(input.end).append(protocol::kQuit);
  return lines;
}

}  // namespace congkak::arena

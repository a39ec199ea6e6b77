#include "arena/contest/forecast.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/words.hpp"
#include "arena/contest/stages.hpp"
#include "arena/contest/teams.hpp"
#include "arena/formats/format.hpp"
#include "engine/rules/random.hpp"

namespace congkak::arena {
namespace {

bool may_play(const ContestSpec& contest, const Team& whole, const Stage& stage) {
  const Team team = team_in_stage(contest, whole, stage);
  if ((is_gauntlet(stage) ? team.gauntlet_attempt() : team.final_attempt()) != nullptr) return true;
  const auto& end = is_gauntlet(stage) ? team.late_deadline : team.deadline;
  return !team.is_retired && (!end || end->unix_time >= unix_now());
}

/// How many choices one player makes in a game, on average over some random ones.
double choices_of_a_player(const Rules& rules) {
  constexpr int kGames = 100;
  constexpr int kMostSteps = 10'000;
  Random random(1);
  int choices = 0;
  for (int game = 0; game < kGames; ++game) {
    State state(rules);
    for (int step = 0; step < kMostSteps && !state.over(); ++step) {
      choices += state.turn == Turn::both ? 2 : 1;
      state.play(random.step(state));
    }
  }
  return choices / (2.0 * kGames);
}

/// For one player's part of a game.
double thinking_hours(const TimeControl& time, double choices) {
  const double ms = time.on_clock() ? static_cast<double>(time.clock_ms) +
                                          choices * static_cast<double>(time.increment_ms)
                                    : choices * static_cast<double>(time.move_ms);
  return ms / 3'600'000;
}

StageForecast forecast_of(const Stage& stage, std::int64_t teams) {
  const TournamentSpec& spec = stage.tournament;
  Lineup lineup{.format = spec.format, .scoring = spec.conditions.scoring};
  const std::vector<BotSpec> opponents = is_gauntlet(stage) ? spec.bots : std::vector{stage.team};
  if (is_gauntlet(stage)) {
    for (const BotSpec& reference : spec.bots) lineup.names.push_back(reference.name);
    lineup.format.references = lineup.names;
  }
  // No bot's name starts with a line break, so these cannot be taken for references.
  for (int team = 0; team < teams; ++team) lineup.names.push_back(fmt::format("\n{}", team));
  StageForecast forecast{.teams = teams, .games = 0};
  if (lineup.names.size() >= 2) forecast.games = make_schedule(lineup)->planned();
  if (!forecast.games || stage.team.time.nodes > 0) return forecast;

  const double choices = choices_of_a_player(spec.conditions.rules);
  double hours = thinking_hours(stage.team.time, choices);
  for (const BotSpec& opponent : opponents)
    hours += thinking_hours(opponent.time, choices) / static_cast<double>(opponents.size());
  forecast.core_hours = hours * static_cast<double>(*forecast.games);
  return forecast;
}

}  // namespace

std::vector<StageForecast> forecast_stages(const Database& database, const ContestSpec& contest) {
  const std::vector<Team> teams = load_teams(database, contest);
  std::vector<StageForecast> forecasts;
  for (const Stage& stage : contest.stages) {
    const auto out = disqualified_teams(database, contest, forecasts.size());
    std::int64_t count = std::ranges::count_if(teams, [&](const Team& team) {
      return !out.contains(team.bot) && may_play(contest, team, stage);
    });
    if (stage.top) count = std::min<std::int64_t>({count, *stage.top, forecasts.back().teams});
    forecasts.push_back(forecast_of(stage, count));
  }
  return forecasts;
}

std::int64_t most_teams(const ContestSpec& contest) {
  return std::min<std::int64_t>(kMostTeams, kMostBots - std::ssize(contest.references()));
}

void require_room_for_teams(const Database& database, const ContestSpec& contest) {
  const auto teams = std::ranges::count_if(load_teams(database, contest), [&](const Team& team) {
    return std::ranges::any_of(contest.stages,
                               [&](const Stage& stage) { return may_play(contest, team, stage); });
  });
  const std::int64_t most = most_teams(contest);
  if (teams <= most) return;
  throw InputError(
      fmt::format("{}: the contest has {}, but holds at most {}; take {} out, or make two contests",
                  contest.ladder.tournament.config.path, counted(teams, "team"), with_commas(most),
                  with_commas(teams - most)));
}

}  // namespace congkak::arena

#include "arena/contest/stages.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/words.hpp"
#include "arena/contest/enrolment.hpp"
#include "arena/store/contests.hpp"
#include "arena/store/lookups.hpp"
#include "arena/tournament/standings/standings.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {

namespace {

/// For a round robin that gives marks. Equal scores can have ratings that differ by a point or so,
/// which must not decide a mark.
std::vector<Place> places_by_score(const Database& database, const StoredTournament& stored) {
  const Standings standings = standings_of(database, stored);
  std::vector<std::optional<std::vector<double>>> scores;
  scores.reserve(standings.entries.size());
  for (int bot = 0; bot < standings.tally.bots(); ++bot)
    scores.emplace_back(std::vector{standings.tally.totals(bot).score()});
  std::vector<Place> places;
  for (const auto& place : places_by(scores))
    places.push_back({standings.entries[places.size()].version, *place});
  std::ranges::stable_sort(places, {}, &Place::place);
  return places;
}

std::string hide_outdated(const Database& database, const std::vector<StagePlan>& plans) {
  std::vector<std::string> hidden;
  for (const StagePlan& plan : plans) {
    const auto stored =
        plan.stands() ? std::nullopt : find_tournament(database, plan.tournament.name);
    if (!stored || !is_published(database, stored->id)) continue;
    set_published(database, stored->id, false);
    hidden.push_back(stored->name);
  }
  if (hidden.empty()) return "";
  return fmt::format("The games of {} will change, so {} hidden until you publish {} again.",
                     listed(hidden), hidden.size() == 1 ? "it is" : "they are",
                     hidden.size() == 1 ? "it" : "them");
}

std::int64_t rulings_in(const std::vector<StagePlan>& plans) {
  std::int64_t sum = 0;
  for (const StagePlan& plan : plans) sum += plan.stored ? plan.stored->rulings : 0;
  return sum;
}

}  // namespace

std::string_view to_string(StagePlan::State state) {
  constexpr std::array<std::string_view, 4> kNames{"waiting", "unfinished", "out of date",
                                                   "finished"};
  return kNames[static_cast<std::size_t>(state)];
}

std::string hide_outdated_stages(const Database& database, const ContestSpec& contest) {
  if (published_stages(database, contest.name).empty()) return "";
  return hide_outdated(database, plan_stages(database, contest));
}

bool play_stages(const Database& database, const ContestSpec& contest, std::int64_t now,
                 const std::function<bool(const StagePlan&)>& is_wanted,
                 const std::function<bool(const TournamentSpec&)>& play, const Warn& warn) {
  enrolled_teams(database, contest);
  const auto plan_and_hide = [&] {
    std::vector<StagePlan> plans;
    {
      const Transaction snapshot(database, Transaction::Kind::reading);
      plans = plan_stages(database, contest, now);
    }
    if (const std::string hidden = hide_outdated(database, plans); !hidden.empty()) warn(hidden);
    return plans;
  };
  std::vector<StagePlan> plans = plan_and_hide();
  while (true) {
    const std::int64_t rulings = rulings_in(plans);
    for (std::size_t index = 0; index < plans.size(); ++index) {
      if (!is_wanted(plans[index]) || !plans[index].is_playable) continue;
      std::ranges::for_each(plans[index].warnings, warn);
      if (!play(plans[index].tournament)) return false;
      plans = plan_and_hide();
    }
    // A ruling on an earlier stage may have come while a later one was played.
    if (rulings_in(plans) == rulings) return true;
  }
}

std::vector<Place> places_in_stage(const Database& database, const Stage& stage,
                                   const StoredTournament& stored) {
  const bool is_by_score =
      stage.marks_by_place && format_of(stored.format).pairings == Pairings::fixed;
  return (is_by_score ? places_by_score : places_of)(database, stored);
}

const Stage& require_stage(const ContestSpec& contest, const std::string& name) {
  std::vector<std::string> names;
  for (const Stage& stage : contest.stages) {
    if (name == stage.name || name == stage.tournament.name) return stage;
    names.push_back(stage.name);
  }
  throw InputError(contest.name + " has no stage " + in_quotes(name) + "; it has " + listed(names));
}

BotSpec team_bot(const Stage& stage, const std::string& bot, int version) {
  BotSpec spec = stage.team;
  spec.name = bot;
  spec.submitted = {bot, version};
  return spec;
}

bool has_ended(const Database& database, const ContestSpec& contest) {
  if (contest.deadline) return unix_now() > *all_deadlines(database, contest).rbegin();
  const auto last = find_tournament_name(database, contest.stages.back().tournament.name);
  return last && is_published(database, last->id);
}

}  // namespace congkak::arena

#include "arena/contest/stages.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "arena/common/words.hpp"
#include "arena/contest/enrolment.hpp"
#include "arena/contest/references.hpp"
#include "arena/contest/teams.hpp"
#include "arena/store/contests.hpp"
#include "arena/tournament/standings/places.hpp"

namespace congkak::arena {

namespace {

/// Versions by bot, in the order of seeding.
using Entrants = std::vector<std::pair<std::string, int>>;

Entrants final_versions(const Database& database, const ContestSpec& contest) {
  Entrants entrants;
  for (const Team& team : enrolled_teams(database, contest)) {
    if (const auto* attempt = team.final_attempt())
      entrants.emplace_back(team.bot, *attempt->version);
  }
  return entrants;
}

/// Puts those who played in the stage first, in its order, and with the version that its rulings
/// gave them.
void seed_by(const std::vector<Place>& places, Entrants& entrants) {
  auto next = entrants.begin();
  for (const Place& place : places) {
    const auto found =
        std::ranges::find(next, entrants.end(), place.version.name, &Entrants::value_type::first);
    if (found == entrants.end()) continue;
    found->second = place.version.number;
    std::rotate(next++, found, found + 1);
  }
}

std::vector<std::string> teams_level_at_the_cut(const std::vector<Place>& places, std::size_t top) {
  std::vector<std::string> level;
  if (top >= places.size() || places[top].place != places[top - 1].place) return level;
  for (const Place& place : places) {
    if (place.place == places[top].place) level.push_back(place.version.name);
  }
  return level;
}

/// `before` are the places of the stage before.
TournamentSpec stage_tournament(const Database& database, const ContestSpec& contest,
                                const Stage& stage, Entrants entrants,
                                const std::vector<Place>& before, const Warn& warn) {
  TournamentSpec spec = stage.tournament;
  if (stage.top) {
    const auto top = static_cast<std::size_t>(*stage.top);
    entrants.resize(std::min({entrants.size(), top, before.empty() ? top : before.size()}));
    if (const auto level = teams_level_at_the_cut(before, top); !level.empty())
      warn(fmt::format("{} takes the top {}, where {} are level; their earlier seeding decides",
                       spec.name, top, listed(level)));
  }
  spec.bots.clear();
  if (format_of(spec.format).plays_references && !entrants.empty()) {
    spec.bots = copied_references(database, contest, stage);
    for (const BotSpec& reference : spec.bots) spec.format.references.push_back(reference.name);
  } else {
    spec.anchor.reset();
  }
  for (const auto& [team, version] : entrants) spec.bots.push_back(team_bot(stage, team, version));
  return spec;
}

std::int64_t rulings_in(const Database& database, const ContestSpec& contest) {
  std::int64_t sum = 0;
  for (const Stage& stage : contest.stages) {
    if (const auto stored = find_tournament(database, stage.tournament.name))
      sum += stored->rulings;
  }
  return sum;
}

bool play_in_order(const Database& database, const ContestSpec& contest,
                   const std::function<bool(const TournamentSpec&)>& play, const Warn& warn) {
  Entrants entrants = final_versions(database, contest);
  std::vector<Place> before;
  for (std::size_t index = 0; index < contest.stages.size(); ++index) {
    const std::set<std::string> out = disqualified_teams(database, contest, index);
    std::erase_if(entrants, [&](const auto& entrant) { return out.contains(entrant.first); });
    const TournamentSpec spec =
        stage_tournament(database, contest, contest.stages[index], entrants, before, warn);
    const std::set<std::string> out_here = disqualified_teams(database, contest, index + 1);
    if (std::ranges::count_if(
            spec.bots, [&](const BotSpec& bot) { return !out_here.contains(bot.name); }) < 2) {
      warn(spec.name + " is not played, since it would have fewer than two bots");
      continue;
    }
    if (!play(spec)) return false;
    before = places_of(database, require_tournament(database, spec.name));
    seed_by(before, entrants);
  }
  return true;
}

}  // namespace

BotSpec team_bot(const Stage& stage, const std::string& team, int version) {
  BotSpec bot = stage.team;
  bot.name = team;
  bot.submitted = {team, version};
  return bot;
}

std::set<std::string> disqualified_teams(const Database& database, const ContestSpec& contest,
                                         std::size_t stages) {
  std::set<std::string> teams;
  const auto look_in = [&](const Stage& stage) {
    const auto stored = find_tournament(database, stage.tournament.name);
    if (!stored) return;
    for (const Entry& entry : stored->entries) {
      if (entry.disqualified) teams.insert(entry.version.name);
    }
  };
  look_in(contest.ladder);
  std::for_each_n(contest.stages.begin(), stages, look_in);
  return teams;
}

bool has_ended(const Database& database, const ContestSpec& contest) {
  if (const auto deadline = last_deadline(database, contest)) return unix_now() > *deadline;
  const auto last = find_tournament(database, contest.stages.back().tournament.name);
  return last && is_published(database, last->id);
}

bool play_stages(const Database& database, const ContestSpec& contest,
                 const std::function<bool(const TournamentSpec&)>& play, const Warn& warn,
                 const std::stop_token& stop) {
  for (const std::string& warning : copy_references(database, contest, stop)) warn(warning);
  if (const auto warning = strays_warning(database, contest)) warn(*warning);
  while (true) {
    const std::int64_t rulings = rulings_in(database, contest);
    if (!play_in_order(database, contest, play, warn)) return false;
    // A ruling on an earlier stage may have come while a later one was played.
    if (rulings_in(database, contest) == rulings) return true;
  }
}

}  // namespace congkak::arena

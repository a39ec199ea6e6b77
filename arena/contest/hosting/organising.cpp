#include "arena/contest/hosting/organising.hpp"

#include <algorithm>

#include "arena/common/chosen_names.hpp"
#include "arena/common/errors.hpp"
#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"
#include "arena/contest/teams.hpp"
#include "arena/store/hosting/ladder.hpp"
#include "arena/store/lookups.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {

std::string require_new_team_name(const Database& database, const ContestSpec& contest,
                                  const std::string& name) {
  std::string wanted = composed(trim(name));
  const std::vector<Team> teams = load_teams(database, contest);
  if (teams.size() + contest.references().size() >= kMostBots)
    throw InputError("the contest is full");
  std::vector<std::string> taken = bot_names(database);
  for (const Team& team : teams) taken.push_back(team.name);
  for (const BotSpec& reference : contest.references()) taken.push_back(reference.name);
  if (const auto problem = chosen_name_problem(wanted, std::move(taken)))
    throw InputError(*problem);
  return wanted;
}

const Stage& require_stage(const ContestSpec& contest, const std::string& name) {
  std::vector<std::string> names;
  for (const Stage& stage : contest.stages) {
    names.push_back(stage.tournament.name.substr(contest.name.size() + 1));
    if (name == names.back() || name == stage.tournament.name) return stage;
  }
  throw InputError(contest.name + " has no stage " + in_quotes(name) + "; it has " + listed(names));
}

void publish_stage(const Database& database, const ContestSpec& contest, const std::string& name,
                   bool published) {
  const std::string& tournament = require_stage(contest, name).tournament.name;
  const auto stored = find_tournament(database, tournament);
  if (!stored || (published && stored->finished.empty()))
    throw InputError(tournament + " has not been played to its end yet");
  set_published(database, stored->id, published);
}

}  // namespace congkak::arena

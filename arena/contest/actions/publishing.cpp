#include "arena/contest/actions/publishing.hpp"

#include <vector>

#include "arena/common/errors.hpp"
#include "arena/common/words.hpp"
#include "arena/store/contests.hpp"
#include "arena/store/tournaments.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

const Stage& require_stage(const ContestSpec& contest, const std::string& name) {
  std::vector<std::string> names;
  for (const Stage& stage : contest.stages) {
    if (name == stage.name || name == stage.tournament.name) return stage;
    names.push_back(stage.name);
  }
  throw InputError(contest.name + " has no stage " + in_quotes(name) + "; it has " + listed(names));
}

}  // namespace

std::string publish_stage(const Database& database, const ContestSpec& contest,
                          const std::string& stage, bool published) {
  const std::string& name = require_stage(contest, stage).tournament.name;
  Transaction transaction(database);
  const auto stored = find_tournament(database, name);
  if (stored && (stored->purpose.role != Role::stage || stored->purpose.contest != contest.name))
    throw InputError("the tournament " + in_quotes(name) +
                     " was not played as a stage of this contest, so its site cannot show it");
  if (!stored || (published && stored->finished.empty()))
    throw InputError(name + " has not been played to its end yet");
  set_published(database, stored->id, published);
  transaction.commit();
  return name;
}

}  // namespace congkak::arena

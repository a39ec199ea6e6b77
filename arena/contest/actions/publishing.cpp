#include "arena/contest/actions/publishing.hpp"

#include <vector>

#include "arena/common/errors.hpp"
#include "arena/common/words.hpp"
#include "arena/contest/stages.hpp"
#include "arena/store/actions.hpp"
#include "arena/store/contests.hpp"
#include "arena/store/tournaments.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {

std::string publish_stage(const Database& database, const ContestSpec& contest,
                          const std::string& stage, bool published) {
  const std::string& name = require_stage(contest, stage).tournament.name;
  Transaction transaction(database);
  const auto stored = find_tournament(database, name);
  if (stored && (stored->purpose.role != Role::stage || stored->purpose.contest != contest.name))
    throw InputError("the tournament " + in_quotes(name) +
                     " was not played as a stage of this contest, so its site cannot show it");
  if (!stored) throw InputError(name + " has not been played to its end yet");
  for (const StagePlan& plan :
       published ? plan_stages(database, contest) : std::vector<StagePlan>()) {
    if (plan.tournament.name == name && !plan.can_be_published())
      throw InputError(name + " cannot be published yet: " + plan.reason);
  }
  set_published(database, stored->id, published);
  record_action(database, contest.name, "publish",
                name + (published ? " is published" : " is hidden again"));
  transaction.commit();
  return name;
}

}  // namespace congkak::arena

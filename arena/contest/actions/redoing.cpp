#include "arena/contest/actions/redoing.hpp"

#include <vector>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/words.hpp"
#include "arena/contest/stages.hpp"
#include "arena/store/actions.hpp"
#include "arena/store/contests.hpp"
#include "arena/store/rulings.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

/// Hides `redone`, and the later stages that it seeds. Returns those that were published.
std::vector<std::string> hide_from(const Database& database, const ContestSpec& contest,
                                   const Stage& redone) {
  std::vector<std::string> hidden;
  bool is_later = false;
  for (const Stage& stage : contest.stages) {
    const bool will_change = &stage == &redone || (is_later && needs_seeding(stage));
    is_later |= will_change;
    const auto stored = find_tournament(database, stage.tournament.name);
    if (!will_change || !stored || !is_published(database, stored->id)) continue;
    set_published(database, stored->id, false);
    hidden.push_back(stored->name);
  }
  return hidden;
}

}  // namespace

Redone redo_stage(const Database& database, const ContestSpec& contest, const std::string& stage) {
  const bool is_ladder = stage == contest.ladder.name || stage == contest.ladder.tournament.name;
  const Stage& redone = is_ladder ? contest.ladder : require_stage(contest, stage);
  const std::string& name = redone.tournament.name;
  Transaction transaction(database);
  const auto stored = find_tournament(database, name);
  if (!stored) throw InputError(name + " has not been played, so there is nothing to set aside");
  if (stored->purpose.contest != contest.name)
    throw InputError("the tournament " + in_quotes(name) + " was not played in this contest");
  const std::vector<std::string> hidden = hide_from(database, contest, redone);
  Redone result{fmt::format("The games of {} are kept as {}, and no longer count.", name,
                            in_quotes(set_aside(database, *stored)))};
  if (!hidden.empty()) result.note = "Hidden until you publish again: " + listed(hidden) + ".";
  record_action(database, contest.name, "redo", "the games of " + name + " are set aside");
  transaction.commit();
  return result;
}

}  // namespace congkak::arena

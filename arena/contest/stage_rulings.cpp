#include "arena/contest/stage_rulings.hpp"

#include <algorithm>

#include "arena/contest/stages.hpp"

namespace congkak::arena {
namespace {

/// The index of the first stage that leaves the disqualified team out; -1 if the ladder does too.
/// In the tournament that the ruling was made in, its entry stays, marked as disqualified.
std::ptrdiff_t first_stage_without(const ContestSpec& contest, const StoredRuling& ruling) {
  const auto stage = std::ranges::find_if(
      contest.stages, [&](const Stage& one) { return one.tournament.name == ruling.stage; });
  // This includes a stage that has been renamed, or taken out of the contest's file.
  if (stage == contest.stages.end()) return -1;
  return (stage - contest.stages.begin()) + (ruling.is_in_present_stage() ? 1 : 0);
}

}  // namespace

int version_after_rulings(const Database& database, const StoredTournament& stored,
                          const std::string& bot, int version) {
  const auto entry = std::ranges::find_if(stored.entries, [&](const Entry& one) {
    return one.replaced && one.version.name == bot && one.version.number == version;
  });
  const Entry* current = entry == stored.entries.end() ? nullptr : stored.current_entry(bot);
  return current != nullptr && has_replacement_ruling(database, stored.id, entry->version.id)
             ? current->version.number
             : version;
}

int version_after(const std::vector<StoredRuling>& replacements, const std::string& stage,
                  const std::string& bot, int own) {
  int version = own;
  for (const StoredRuling& ruling : replacements) {
    if (ruling.bot == bot && ruling.stage == stage && !ruling.is_in_present_stage() &&
        (ruling.version == version || ruling.version == own))
      version = *ruling.new_version;
  }
  return version;
}

std::set<std::string> disqualified_teams(const Database& database, const ContestSpec& contest,
                                         std::size_t stages) {
  std::set<std::string> teams;
  for (const StoredRuling& ruling : standing_rulings(database, contest.name, "disqualify")) {
    if (first_stage_without(contest, ruling) <= static_cast<std::ptrdiff_t>(stages))
      teams.insert(ruling.bot);
  }
  return teams;
}

std::optional<int> ladder_version(const Database& database, const ContestSpec& contest,
                                  const Team& team) {
  const SubmissionAttempt* attempt = team.current_attempt();
  if (attempt == nullptr) return std::nullopt;
  for (const StoredRuling& ruling : standing_rulings(database, contest.name, "disqualify")) {
    if (ruling.bot == team.bot && first_stage_without(contest, ruling) < 0) return std::nullopt;
  }
  return version_after(standing_rulings(database, contest.name, "replace"), "", team.bot,
                       *attempt->version);
}

}  // namespace congkak::arena

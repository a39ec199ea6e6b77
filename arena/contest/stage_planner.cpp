// Works out what each stage should hold: see plan_stages().

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/words.hpp"
#include "arena/contest/enrolment.hpp"
#include "arena/contest/references.hpp"
#include "arena/contest/stage_rulings.hpp"
#include "arena/contest/stages.hpp"
#include "arena/store/contests.hpp"
#include "arena/store/hosting/uploads.hpp"
#include "arena/store/lookups.hpp"
#include "arena/store/rulings.hpp"
#include "arena/tournament/changes.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

bool is_in_rounds(const Stage& stage) {
  return format_of(stage.tournament.format).pairings == Pairings::in_rounds;
}

/// The entries that the stored tournament has now, with the disqualified, in the order of seeding.
std::vector<Entry> present_entries(const StoredTournament& stored) {
  std::vector<Entry> entries = stored.entries;
  std::erase_if(entries, [](const Entry& entry) { return entry.removed || entry.replaced; });
  return entries;
}

/// What has changed in the settings that a tournament must keep to its end; empty if nothing has.
std::string changed_stage_settings(const StagePlan& plan) {
  const StoredTournament& stored = *plan.stored;
  Conditions conditions = plan.tournament.conditions;
  if (!conditions.seed) conditions.seed = stored.conditions.seed;
  std::string lines = changed_settings(
      stored, {.format = plan.tournament.format, .conditions = to_stored(conditions)});
  if (is_in_rounds(*plan.stage) &&
      stored.format.games_or_default() != plan.tournament.format.games_or_default())
    lines += "  games\n";
  if (const auto refuse = format_of(stored.format).refuse_change;
      refuse != nullptr && lines.empty())
    lines = refuse(stored.format, plan.tournament.format,
                   static_cast<int>(plan.tournament.bots.size()));
  const CurrentEntries current(&stored);
  for (const BotSpec& bot : plan.tournament.bots) {
    const Entry* entry = current.find(bot.name);
    if (lines.empty() && entry != nullptr && entry->time != to_string(bot.time))
      lines = "the time of " + in_quotes(bot.name);
  }
  std::string changes(trim(lines));
  replace_all(changes, "\n  ", "; ");
  return changes;
}

std::string deadline_in_words(const ContestSpec& contest, const Stage& stage) {
  return "its deadline is " + to_string(*common_deadline(contest, stage));
}

/// Goes through the stages in order, because each is seeded by those before it.
class StagePlanner {
 public:
  StagePlanner(const Database& database, const ContestSpec& contest, std::int64_t now)
      : database_(database),
        contest_(contest),
        now_(now),
        // Read first, so that an upload whose check ends meanwhile is among the teams' attempts.
        unchecked_(waiting_uploads(database, contest.name)),
        seeding_(load_teams(database, contest)),
        replacement_rulings_(standing_rulings(database, contest.name, "replace")) {
    for (const StoredTeam& team : stored_teams(database, contest.name)) {
      if (team.is_erased) seeding_.push_back(Team{team});
    }
    for (const Team& team : seeding_) team_names_[team.bot] = team.name;
  }

  /// An erased team keeps its place in a stage that is complete, so that nobody else's result
  /// changes. Its bot is gone, so it leaves a stage that needs more games.
  StagePlan plan(std::size_t index) {
    keeps_erased_ = std::ranges::any_of(seeding_, &Team::is_erased);
    if (keeps_erased_) keeps_erased_ = StagePlanner(*this).make_plan(index).stands();
    return make_plan(index);
  }

 private:
  using State = StagePlan::State;
  using Entrant = StagePlan::Entrant;

  StagePlan make_plan(std::size_t index) {
    const Stage& stage = contest_.stages[index];
    const auto deadline = common_deadline(contest_, stage);
    StagePlan plan{.stage = &stage,
                   .stored = find_tournament(database_, stage.tournament.name),
                   .is_early = deadline && deadline->unix_time >= now_};
    if (!is_seeded_ && plan.stored) keep_seeding_of(*plan.stored);
    choose_entrants(plan, disqualified_teams(database_, contest_, index));
    // Until the stages before it are played, nobody knows its order, or who makes its cut.
    const bool lacks_seeding = !unplayed_.empty() && needs_seeding(stage);
    if (stage.top && !lacks_seeding) cut_to_top(plan);
    fill_tournament(plan);

    const std::set<std::string> out = disqualified_teams(database_, contest_, index + 1);
    const bool has_two_bots = std::ranges::count_if(plan.tournament.bots, [&](const BotSpec& bot) {
                                return !out.contains(bot.name);
                              }) >= 2;
    plan.is_playable = has_two_bots && !lacks_seeding && !plan.has_erased_team;
    plan.is_due = deadline && !plan.is_early && (is_gauntlet(stage) || plan.awaited.empty());
    if (!has_two_bots) {
      pass_over(plan, out);
      return plan;
    }
    const bool is_complete = compare_with_stored(plan, lacks_seeding);
    if (plan.stored) plan.places = places_in_stage(database_, stage, *plan.stored);
    if (is_complete) {
      seed_by(plan.places);
    } else if (unplayed_.empty()) {
      unplayed_ = stage.tournament.name;
    }
    return plan;
  }

  /// The first stage takes the teams in the order of the roster, or of their names. Sorting the
  /// roster or renaming a team must not draw that stage again.
  void keep_seeding_of(const StoredTournament& stored) {
    std::map<std::string, int> positions;
    for (const Entry& entry : present_entries(stored))
      positions[entry.version.name] = entry.position;
    sort_seeding(positions);
  }

  void seed_by(const std::vector<Place>& places) {
    std::map<std::string, int> ranks;
    for (const Place& place : places) ranks[place.version.name] = place.place;
    sort_seeding(ranks);
    places_before_ = std::move(ranks);
    is_seeded_ = true;
  }

  /// Equals keep their order, and the teams without a rank come last.
  void sort_seeding(const std::map<std::string, int>& ranks) {
    std::ranges::stable_sort(seeding_, {}, [&](const Team& team) {
      const auto found = ranks.find(team.bot);
      return found == ranks.end() ? INT32_MAX : found->second;
    });
  }

  /// Why the team's work for the stage can still change; empty if it cannot. A stage that the
  /// organiser plays before its common deadline waits for no deadline.
  std::string reason_to_wait(const StagePlan& plan, const Team& team) const {
    if (team.is_retired) return "";
    const bool needs_late_work = is_gauntlet(*plan.stage) && team.gauntlet_attempt() == nullptr;
    const auto& until = needs_late_work ? team.late_deadline : team.deadline;
    if (std::ranges::any_of(unchecked_, [&](const StoredUpload& upload) {
          return upload.team == team.id && (!until || upload.sent <= until->unix_time);
        }))
      return "an upload is waiting to be checked";
    if (until && until->unix_time >= now_ && !plan.is_early)
      return "it can send work until " + to_string(*until);
    return "";
  }

  /// For a version that a ruling has put in. One that came after the late days pays for them all.
  int days_late_of(const Team& team, int version) const {
    int days = static_cast<int>(contest_.late.days);
    for (const SubmissionAttempt& attempt : team.attempts) {
      if (attempt.version == version) days = std::min(days, team.days_late(attempt).value_or(days));
    }
    return days;
  }

  void choose_entrants(StagePlan& plan, const std::set<std::string>& out) {
    const Stage& stage = *plan.stage;
    const CurrentEntries current(plan.stored ? &*plan.stored : nullptr);
    for (const Team& seeded : seeding_) {
      if (out.contains(seeded.bot)) continue;
      const Team team = team_in_stage(contest_, seeded, stage);
      const Entry* entry = current.find(team.bot);
      const bool has_played = entry != nullptr && !entry->removed;
      if (team.is_erased) {
        if (!keeps_erased_ || !has_played) continue;
        plan.entrants.push_back({team.bot, entry->version.number, entry->version.number});
        plan.has_erased_team = true;
        continue;
      }
      if (std::string reason = reason_to_wait(plan, team); !reason.empty()) {
        if (entry == nullptr || !entry->disqualified) plan.awaited[team.bot] = std::move(reason);
        if (is_gauntlet(stage) && !has_played) continue;
      }
      const auto* attempt = is_gauntlet(stage) ? team.gauntlet_attempt() : team.final_attempt();
      if (attempt == nullptr) continue;
      // A replacement also holds in the later stages, unless it was made in a milestone.
      const auto key = std::pair(team.bot, *attempt->version);
      int version = replacements_.contains(key) ? replacements_.at(key) : key.second;
      version = version_after(replacement_rulings_, stage.tournament.name, team.bot, version);
      if (plan.stored && plan.stored->rulings > 0)
        version = version_after_rulings(database_, *plan.stored, team.bot, version);
      if (version != key.second && !stage.deadline) replacements_[key] = version;
      plan.entrants.push_back(
          {team.bot, version, key.second,
           version == key.second ? *team.days_late(*attempt) : days_late_of(team, version)});
    }
  }

  void cut_to_top(StagePlan& plan) const {
    auto& entrants = plan.entrants;
    const auto top = static_cast<std::size_t>(*plan.stage->top);
    if (is_seeded_)
      std::erase_if(entrants,
                    [&](const Entrant& one) { return !places_before_.contains(one.bot); });
    if (entrants.size() <= top) return;
    const auto place = [&](const Entrant& one) { return places_before_.at(one.bot); };
    if (is_seeded_ && place(entrants[top]) == place(entrants[top - 1])) {
      std::vector<std::string> level;
      for (const Entrant& entrant : entrants) {
        if (place(entrant) == place(entrants[top])) level.push_back(name_of(entrant.bot));
      }
      plan.warnings.push_back(
          fmt::format("{} takes the top {}, where {} are level; their earlier seeding decides",
                      plan.stage->tournament.name, top, listed(level)));
    }
    entrants.resize(top);
  }

  void fill_tournament(StagePlan& plan) const {
    const Stage& stage = *plan.stage;
    TournamentSpec& spec = plan.tournament = stage.tournament;
    spec.bots.clear();
    if (is_gauntlet(stage) && !plan.entrants.empty()) {
      spec.bots = copied_references(database_, contest_, stage);
      for (const BotSpec& reference : spec.bots) spec.format.references.push_back(reference.name);
    } else {
      spec.anchor.reset();
    }
    for (const Entrant& one : plan.entrants)
      spec.bots.push_back(team_bot(stage, one.bot, one.version));
  }

  /// For a stage that has fewer than two bots. Any games that it once had no longer count.
  void pass_over(StagePlan& plan, const std::set<std::string>& out) const {
    std::erase_if(plan.entrants, [&](const Entrant& one) { return out.contains(one.bot); });
    plan.state = plan.is_early || !plan.awaited.empty() ? State::waiting : State::finished;
    plan.reason = "it has fewer than two bots, so it is not played";
    if (plan.state == State::waiting) plan.reason = what_it_waits_for(plan);
    plan.stored.reset();
    const auto is_undated = [](const SubmissionAttempt& one) { return !one.arrival.sent; };
    if (plan.stage->deadline && !plan.is_early && plan.entrants.empty() &&
        std::ranges::any_of(seeding_, [&](const Team& team) {
          return std::ranges::any_of(team.attempts, is_undated);
        })) {
      plan.state = State::waiting;
      plan.reason =
          "no entry is known to be on time for it; submit its download with --at and the time of "
          "its deadline";
    }
  }

  /// Sets the plan's state and reason. Returns whether the stored stage has all the right games.
  bool compare_with_stored(StagePlan& plan, bool lacks_seeding) const {
    const auto set = [&](State state, std::string reason) {
      plan.state = state;
      plan.reason = std::move(reason);
      return false;
    };
    const std::string cure = "; `congkak run` or the host plays it";
    if (!plan.stored) {
      if (plan.is_early || (!plan.awaited.empty() && !is_gauntlet(*plan.stage)))
        return set(State::waiting, what_it_waits_for(plan));
      return set(State::waiting,
                 lacks_seeding ? "it waits for " + unplayed_ : "it has not been played yet" + cure);
    }
    if (const std::string changes = changed_stage_settings(plan); !changes.empty()) {
      plan.needs_redo = true;
      return set(State::out_of_date,
                 fmt::format("its settings have changed ({}); put them back, or have it played "
                             "again with `congkak redo {}`",
                             changes, shell_quoted(plan.tournament.name)));
    }
    const FormatSpec &before = plan.stored->format, &now = plan.tournament.format;
    // Only the settings that the file gives are compared, since older releases stored defaults too.
    if (before.games_or_default() != now.games_or_default() ||
        !std::ranges::includes(before.settings, now.settings))
      return set(State::out_of_date, "its number of games has changed" + cure + " again");
    if (!has_present_references(plan))
      return set(State::out_of_date, "its references have changed" + cure + " again");
    plan.has_right_settings = true;
    if (const auto teams = changed_teams(plan, lacks_seeding); !teams.empty())
      return set(State::out_of_date,
                 "what counts has changed for " + listed(teams) + cure + " again");
    if (plan.stored->finished.empty()) return set(State::unfinished, "it lacks games" + cure);
    if (lacks_seeding) return set(State::waiting, "it waits for " + unplayed_);
    if (is_in_rounds(*plan.stage) &&
        !std::ranges::equal(present_entries(*plan.stored), plan.entrants,
                            [](const Entry& entry, const Entrant& entrant) {
                              return entry.version.name == entrant.bot;
                            }))
      return set(State::out_of_date, "its seeding has changed" + cure + " again");
    const bool goes_ahead = plan.awaited.empty() || is_gauntlet(*plan.stage);
    set(goes_ahead ? State::finished : State::waiting,
        plan.awaited.empty() ? "" : what_it_waits_for(plan));
    return true;
  }

  bool has_present_references(const StagePlan& plan) const {
    const StoredTournament& stored = *plan.stored;
    if (!std::ranges::is_permutation(stored.format.references, plan.tournament.format.references))
      return false;
    return !is_gauntlet(*plan.stage) ||
           std::ranges::all_of(contest_.references(), [&](const BotSpec& reference) {
             const auto copy = present_copy(database_, contest_, reference);
             const Entry* entry = stored.current_entry(reference.name);
             return copy && entry != nullptr &&
                    (entry->disqualified || entry->version.hash == copy->hash ||
                     version_after_rulings(database_, stored, reference.name, copy->number) !=
                         copy->number);
           });
  }

  /// The teams that the stored stage lacks, should not have, or has with another version.
  std::vector<std::string> changed_teams(const StagePlan& plan, bool lacks_seeding) const {
    std::map<std::string, int> wanted;
    for (const Entrant& entrant : plan.entrants) wanted[entrant.bot] = entrant.version;
    std::vector<std::string> teams;
    for (const Entry& entry : present_entries(*plan.stored)) {
      const auto found = wanted.extract(entry.version.name);
      const bool is_right = entry.disqualified || (found && found.mapped() == entry.version.number);
      if (!is_right && std::ranges::count(plan.stored->format.references, entry.version.name) == 0)
        teams.push_back(name_of(entry.version.name));
    }
    if (lacks_seeding && plan.stage->top) return teams;
    for (const auto& [bot, version] : wanted) teams.push_back(name_of(bot));
    return teams;
  }

  std::string what_it_waits_for(const StagePlan& plan) const {
    if (plan.is_early && (!plan.stored || plan.awaited.empty()))
      return deadline_in_words(contest_, *plan.stage);
    std::vector<std::string> teams;
    teams.reserve(plan.awaited.size());
    for (const auto& [bot, reason] : plan.awaited)
      teams.push_back(fmt::format("{} ({})", name_of(bot), reason));
    return "it waits for " + listed(teams, 3);
  }

  std::string name_of(const std::string& bot) const {
    return team_names_.contains(bot) ? team_names_.at(bot) : bot;
  }

  const Database& database_;
  const ContestSpec& contest_;
  std::int64_t now_;
  std::vector<StoredUpload> unchecked_;
  std::vector<Team> seeding_;                      ///< All teams, best first.
  std::map<std::string, std::string> team_names_;  ///< By bot.
  std::vector<StoredRuling> replacement_rulings_;
  bool keeps_erased_ = false;                 ///< In the stage that is being planned.
  bool is_seeded_ = false;                    ///< By a stage that has been played.
  std::map<std::string, int> places_before_;  ///< In the last such stage, by bot.
  std::string unplayed_;  ///< The first stage so far that lacks any of its right games.
  /// What rulings have put in the place of a bot's version.
  std::map<std::pair<std::string, int>, int> replacements_;
};

}  // namespace

std::vector<StagePlan> plan_stages(const Database& database, const ContestSpec& contest,
                                   std::int64_t now) {
  StagePlanner planner(database, contest, now);
  std::vector<StagePlan> plans;
  plans.reserve(contest.stages.size());
  for (std::size_t index = 0; index < contest.stages.size(); ++index)
    plans.push_back(planner.plan(index));
  return plans;
}

bool are_all_stages_ahead(const Database& database, const ContestSpec& contest, std::int64_t now) {
  return std::ranges::all_of(contest.stages, [&](const Stage& stage) {
    const auto deadline = common_deadline(contest, stage);
    return (!deadline || deadline->unix_time >= now) &&
           !find_tournament_name(database, stage.tournament.name);
  });
}

std::vector<StagePlan> outline_stages(const Database& database, const ContestSpec& contest) {
  if (!contest.deadline || !are_all_stages_ahead(database, contest, unix_now()))
    return plan_stages(database, contest);
  std::vector<StagePlan> plans;
  plans.reserve(contest.stages.size());
  for (const Stage& stage : contest.stages)
    plans.push_back({.stage = &stage, .reason = deadline_in_words(contest, stage)});
  return plans;
}

bool needs_seeding(const Stage& stage) { return stage.top || is_in_rounds(stage); }

}  // namespace congkak::arena

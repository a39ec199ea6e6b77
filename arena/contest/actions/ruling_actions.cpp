#include "arena/contest/actions/ruling_actions.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include <fmt/format.h>

#include "arena/common/place.hpp"
#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"
#include "arena/contest/actions/team_actions.hpp"
#include "arena/contest/enrolment.hpp"
#include "arena/contest/stages.hpp"
#include "arena/store/actions.hpp"
#include "arena/store/contests.hpp"
#include "arena/store/rulings.hpp"
#include "arena/store/teams.hpp"
#include "arena/tournament/standings/active_entries.hpp"
#include "arena/tournament/standings/standings.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

struct Change {
  std::string words;                     ///< Such as `Blue is disqualified`.
  std::vector<std::string> tournaments;  ///< Those whose entries or games it changed.
};

/// Calls `rule`, which returns a Change, and brings all that follows from it up to date.
template <typename Rule>
RulingResult make_ruling(const Database& database, const Ruling& ruling, Rule rule) {
  Transaction transaction(database);
  const Change change = rule();
  const std::string& where = ruling.tournament.empty() ? ruling.contest->name : ruling.tournament;
  RulingResult result{fmt::format("{} in {}.", change.words, in_quotes(where))};
  for (const std::string& name : change.tournaments) {
    const StoredTournament tournament = require_tournament(database, name);
    refresh_ratings(database, tournament);
    const Purpose& purpose = tournament.purpose;
    if (ruling.contest != nullptr && purpose.is_in_contest() &&
        purpose.contest != ruling.contest->name)
      throw InputError("that ruling is for another contest than " +
                       in_quotes(ruling.contest->name));
    if (update_completion(database, tournament)) continue;
    result.finished = false;
    // Without the contest's file, only a stage that lacks games is known to be out of date.
    if (ruling.contest == nullptr) set_published(database, tournament.id, false);
  }
  if (ruling.contest != nullptr) {
    result.note = hide_outdated_stages(database, *ruling.contest);
    result.finished &= std::ranges::count(plan_stages(database, *ruling.contest),
                                          StagePlan::State::out_of_date, &StagePlan::state) == 0;
  }
  const std::string contest = ruling.contest != nullptr
                                  ? ruling.contest->name
                                  : require_tournament(database, ruling.tournament).purpose.contest;
  if (!contest.empty()) record_action(database, contest, "ruling", change.words + " in " + where);
  transaction.commit();
  return result;
}

/// The name of the contest whose ladder or stages the ruling is for; empty if there is none.
std::string contest_ruled_on(const Database& database, const Ruling& ruling) {
  if (const auto stored = find_tournament(database, ruling.tournament))
    return stored->purpose.is_rated() ? stored->purpose.contest : "";
  return ruling.contest != nullptr ? ruling.contest->name : "";
}

/// The contest's standing rulings of this kind on the bot, for the same stage or whole contest.
std::vector<StoredRuling> rulings_like(const Database& database, const Ruling& ruling,
                                       const std::string& kind, const std::string& bot) {
  auto rulings = standing_rulings(database, contest_ruled_on(database, ruling), kind);
  std::erase_if(rulings, [&](const StoredRuling& one) {
    return one.bot != bot || one.stage != ruling.tournament;
  });
  return rulings;
}

Team team_with_bot(const Database& database, const ContestSpec& contest, const std::string& bot) {
  for (Team& team : load_teams(database, contest)) {
    if (team.bot == bot) return std::move(team);
  }
  throw InputError(fmt::format("{} is not a team of {}; for any other bot, name the tournament",
                               in_quotes(bot), contest.name));
}

Change disqualify_from_contest(const Database& database, const Ruling& ruling,
                               const std::string& bot) {
  const ContestSpec& contest = *ruling.contest;
  const StoredTeam team = enrol_team(database, contest, team_with_bot(database, contest, bot).name);
  if (!rulings_like(database, ruling, "disqualify", team.bot).empty())
    throw InputError(in_quotes(team.name) + " is disqualified already");
  store_contest_ruling(database, contest.name,
                       {.kind = "disqualify", .bot = team.bot, .note = ruling.note});
  return {team.name + " is disqualified",
          update_disqualified_entries(database, contest.name, team.bot)};
}

/// Undoes those of the bot's disqualifications in `contest` that are `chosen`.
template <typename Chosen>
Change undo_in_contest(const Database& database, const std::string& contest, const std::string& bot,
                       const std::string& note, Chosen chosen) {
  int undone = 0, left = 0;
  for (const StoredRuling& one : standing_rulings(database, contest, "disqualify")) {
    if (one.bot != bot) continue;
    ++(chosen(one) ? undone : left);
    if (chosen(one)) mark_undone(database, one.id, note);
  }
  if (undone == 0) {
    throw InputError(in_quotes(bot) +
                     (left == 0 ? " is not disqualified, so there is nothing to undo"
                                : " was not disqualified in that tournament; to undo it for the "
                                  "whole contest, give the contest's file and no tournament"));
  }
  return {bot + (left == 0 ? " counts again" : " is still disqualified by another ruling"),
          update_disqualified_entries(database, contest, bot)};
}

BotVersion version_to_put_in(const Database& database, const SubmissionRef& bot) {
  if (!bot.version) {
    return at_place("give BOT@N, or --config for a bot given by command",
                    [&] { return find_submission(database, bot); });
  }
  for (auto& version : all_versions(database)) {
    if (version.name == bot.name && version.number == bot.version) return version;
  }
  throw InputError(fmt::format("{} has no version {}; `congkak bots` lists them",
                               in_quotes(bot.name), *bot.version));
}

std::string games_in_words(const std::vector<std::int64_t>& games, std::string_view one,
                           std::string_view many) {
  if (games.size() == 1) return fmt::format("Game {} {}", games.front(), one);
  return fmt::format("{} {}", counted(std::ssize(games), "game"), many);
}

std::string undo_void_in_words(const Unvoided& done) {
  std::string words = games_in_words(done.games, "counts again", "count again");
  if (done.replays.empty()) return words;
  if (done.games.size() == 1)
    return words + fmt::format(" instead of its replay, game {},", done.replays.front());
  return words + " instead of " + counted(std::ssize(done.replays), "replay");
}

/// The version's options, without those that its submission has in its own bot.yaml.
BotOptions options_from_config(const Database& database, const BotVersion& version) {
  BotOptions options = version.options;
  if (const auto submission = version_in_folder(database, version.folder);
      submission && submission->hash == submission->folder) {
    for (const auto& [name, value] : submission->options) {
      if (options.contains(name) && options.at(name) == value) options.erase(name);
    }
  }
  return options;
}

Change replace_in_tournament(const Database& database, const Ruling& ruling,
                             const SubmissionRef& bot, const std::optional<BotVersion>& edited) {
  const auto earlier = rulings_like(database, ruling, "replace", bot.name);
  if (ruling.undo && !earlier.empty() && !earlier.back().is_in_present_stage() &&
      (!bot.version || bot.version == earlier.back().new_version)) {
    mark_undone(database, earlier.back().id, ruling.note);
    return {fmt::format("{}@{} plays again", bot.name, *earlier.back().version), {}};
  }
  const StoredTournament tournament = require_tournament(database, ruling.tournament);
  if (ruling.undo) {
    return {undo_replace(database, tournament, bot, ruling.note).label() + " plays again",
            {tournament.name}};
  }
  BotVersion version = edited ? store_version(database, *edited) : version_to_put_in(database, bot);
  // A submission as it was handed in takes the options that the config gave to the entry.
  const Entry* old = tournament.current_entry(bot.name);
  if (old != nullptr && version.hash == version.folder)
    version =
        store_version(database, with_options(version, options_from_config(database, old->version)));
  replace_version(database, tournament, version, ruling.note);
  return {version.label() + " now plays", {tournament.name}};
}

/// Whether the ruling would change a team's version on the ladder alone. No organiser means that,
/// because the other version would still be graded.
bool is_for_team_on_ladder(const Database& database, const Ruling& ruling, const std::string& bot) {
  const auto stored = find_tournament(database, ruling.tournament);
  const bool is_ladder = stored ? stored->purpose.role == Role::ladder
                                : ruling.contest != nullptr &&
                                      ruling.tournament == ruling.contest->ladder.tournament.name;
  // Earlier releases made such rulings, and those can still be undone.
  if (!is_ladder || (ruling.undo && !rulings_like(database, ruling, "replace", bot).empty()))
    return false;
  return std::ranges::count(stored_teams(database, contest_ruled_on(database, ruling)), bot,
                            &StoredTeam::bot) > 0;
}

/// The stages in which a ruling of their own still has another version play for the team's.
std::string stages_with_another_version(const Database& database, const ContestSpec& contest,
                                        const std::string& bot) {
  std::string sentences;
  for (const StagePlan& plan : plan_stages(database, contest)) {
    const auto entrant = std::ranges::find(plan.entrants, bot, &StagePlan::Entrant::bot);
    if (entrant != plan.entrants.end() && entrant->version != entrant->team_version)
      sentences += fmt::format(" By another ruling, version {} still plays in {}.",
                               entrant->version, plan.tournament.name);
  }
  return sentences;
}

RulingResult replace_in_contest(const Database& database, const Ruling& ruling,
                                const SubmissionRef& bot) {
  const ContestSpec& contest = *ruling.contest;
  const Team team = team_with_bot(database, contest, bot.name);
  const int version = version_to_put_in(database, bot).number;
  const std::string label = fmt::format("{}@{}", team.name, version);
  const SubmissionAttempt* counting = team.gauntlet_attempt();
  if (counting != nullptr && counting->version == version &&
      ladder_version(database, contest, team).value_or(version) == version)
    throw InputError(label + " is the version that counts already");
  const std::string hidden =
      at_place("to accept late work, extend the team's deadline or name a stage",
               [&] { return choose_final_version(database, contest, team, {.version = version}); });
  const SubmissionAttempt* latest = team.current_attempt();
  RulingResult result = make_ruling(database, ruling, [&] {
    store_contest_ruling(
        database, contest.name,
        {.kind = "replace",
         .bot = team.bot,
         .version = latest != nullptr ? latest->version : version,
         .new_version = version,
         .earlier_choice = team.late_version ? team.late_version : team.chosen_version,
         .note = ruling.note});
    const bool is_late = team_with_bot(database, contest, team.bot).late_version.has_value();
    return Change{label + (is_late ? " is late, and now counts for the gauntlets"
                                   : " is now the team's final version"),
                  {}};
  });
  result.note = trim(hidden + stages_with_another_version(database, contest, team.bot));
  return result;
}

RulingResult undo_replace_in_contest(const Database& database, const Ruling& ruling,
                                     const SubmissionRef& bot) {
  const ContestSpec& contest = *ruling.contest;
  const auto rulings = rulings_like(database, ruling, "replace", bot.name);
  if (rulings.empty())
    throw InputError(in_quotes(bot.name) +
                     " was not replaced in the whole contest; name the stage");
  const StoredRuling& last = rulings.back();
  if (bot.version && bot.version != last.new_version)
    throw InputError(
        fmt::format("first undo the later replacement, by version {}", *last.new_version));
  const Team team = team_with_bot(database, contest, bot.name);
  std::string hidden;
  // A choice that the team has made since then stays.
  if (team.chosen_version == last.new_version || team.late_version == last.new_version)
    hidden = choose_final_version(database, contest, team, {.version = last.earlier_choice});
  RulingResult result = make_ruling(database, ruling, [&] {
    mark_undone(database, last.id, ruling.note);
    return Change{"The replacement of " + team.name + " is undone", {}};
  });
  if (!hidden.empty()) result.note = hidden;
  return result;
}

using GamesByTournament = std::map<std::string, std::vector<std::int64_t>>;

GamesByTournament games_that_fit(const Database& database, const Ruling& ruling,
                                 GameFilter filter) {
  std::vector<std::string> tournaments{ruling.tournament};
  if (ruling.tournament.empty()) {
    tournaments = {ruling.contest->ladder.tournament.name};
    for (const Stage& stage : ruling.contest->stages) tournaments.push_back(stage.tournament.name);
  }
  filter.is_void = ruling.undo;
  GamesByTournament games;
  for (const std::string& name : tournaments) {
    filter.tournament = name;
    for_each_game(database, filter,
                  [&](const GameSummary& game) { games[name].push_back(game.id); });
    if (filter.limit && games.contains(name)) *filter.limit -= std::ssize(games.at(name));
  }
  if (!games.empty()) return games;
  throw InputError(
      fmt::format("no game of {} that is {}void fits these filters",
                  in_quotes(ruling.tournament.empty() ? ruling.contest->name : ruling.tournament),
                  ruling.undo ? "" : "not "));
}

}  // namespace

RulingResult rule_disqualified(const Database& database, const Ruling& ruling,
                               const std::string& bot) {
  return make_ruling(database, ruling, [&]() -> Change {
    const std::string contest = contest_ruled_on(database, ruling);
    if (ruling.undo && !contest.empty()) {
      return undo_in_contest(database, contest, bot, ruling.note, [&](const StoredRuling& one) {
        return ruling.tournament.empty() || one.stage == ruling.tournament;
      });
    }
    if (ruling.tournament.empty()) return disqualify_from_contest(database, ruling, bot);
    const StoredTournament tournament = require_tournament(database, ruling.tournament);
    (ruling.undo ? undo_disqualify : disqualify)(database, tournament, bot, ruling.note);
    return {bot + (ruling.undo ? " counts again" : " is disqualified"), {tournament.name}};
  });
}

RulingResult rule_replaced(const Database& database, const Ruling& ruling, const SubmissionRef& bot,
                           const std::optional<BotVersion>& edited) {
  if (!ruling.tournament.empty() && !is_for_team_on_ladder(database, ruling, bot.name)) {
    return make_ruling(database, ruling,
                       [&] { return replace_in_tournament(database, ruling, bot, edited); });
  }
  if (ruling.contest == nullptr)
    throw InputError(
        "this changes the team's final version too; name the contest's file with --config");
  Ruling whole = ruling;
  whole.tournament.clear();
  return (ruling.undo ? undo_replace_in_contest : replace_in_contest)(database, whole, bot);
}

RulingResult rule_void(const Database& database, const Ruling& ruling,
                       const std::set<std::int64_t>& ids, const GameFilter& filter) {
  return make_ruling(database, ruling, [&] {
    GamesByTournament chosen;
    for (const auto id : ids)
      chosen[ruling.tournament].push_back(load_summary(database, id, ruling.tournament).id);
    if (ids.empty()) chosen = games_that_fit(database, ruling, filter);
    Change change;
    std::vector<std::int64_t> games;
    for (const auto& [tournament, own] : chosen) {
      change.tournaments.push_back(tournament);
      games.insert(games.end(), own.begin(), own.end());
      if (!ruling.undo) void_games(database, own, ruling.note);
    }
    change.words = ruling.undo ? undo_void_in_words(undo_void(database, games, ruling.note))
                               : games_in_words(games, "is void", "are void");
    return change;
  });
}

RulingResult undo_ruling(const Database& database, const ContestSpec& contest, std::int64_t id,
                         const std::string& note) {
  const std::vector<StoredRuling> rulings = contest_rulings(database, contest.name);
  const auto found = std::ranges::find(rulings, id, &StoredRuling::id);
  if (found == rulings.end())
    throw InputError(fmt::format("{} has no ruling {}", contest.name, id));
  if (found->undone) throw InputError(fmt::format("ruling {} has been undone already", id));
  if (found->kind == "void")
    return rule_void(database, {found->tournament, note, true, &contest}, {*found->game});
  const Ruling ruling{found->stage, note, true, &contest};
  if (found->kind == "replace")
    return rule_replaced(database, ruling, {found->bot, found->new_version});
  return make_ruling(database, ruling, [&] {
    return undo_in_contest(database, contest.name, found->bot, note,
                           [&](const StoredRuling& one) { return one.id == id; });
  });
}

std::string bot_ruled_on(const Database& database, const ContestSpec* contest,
                         const std::string& name) {
  if (contest == nullptr) return require_bot(database, name);
  std::vector<StoredTeam> teams = stored_teams(database, contest->name);
  // The roster's teams are stored only once something is done with them.
  std::ranges::copy(load_teams(database, *contest), std::back_inserter(teams));
  for (const StoredTeam& team : teams) {
    if (team.name == composed(name) || team.public_name() == composed(name)) return team.bot;
  }
  return require_bot(database, name);
}

}  // namespace congkak::arena

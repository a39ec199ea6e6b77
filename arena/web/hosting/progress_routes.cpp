#include <algorithm>

#include "arena/contest/actions/analysis_actions.hpp"
#include "arena/contest/grades.hpp"
#include "arena/ratings/score_estimate.hpp"
#include "arena/reports/analysis/decision.hpp"
#include "arena/store/contests.hpp"
#include "arena/store/hosting/analyses.hpp"
#include "arena/store/hosting/challenges.hpp"
#include "arena/store/hosting/version_results.hpp"
#include "arena/store/overviews.hpp"
#include "arena/store/ratings.hpp"
#include "arena/web/hosting/routes.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

constexpr std::int64_t kLossesOnAPage = 25;

/// Over the ladder and this version's challenges. `beats` is the test that gives marks.
Value::List reference_objects(const ContestCall& call, const Team& team, const LadderEntry& entry) {
  const ContestSpec& contest = call.contest;
  const Scoring scoring = contest.ladder.tournament.conditions.scoring;
  const std::vector<Challenge> challenges = challenges_of(call.database, team.id);
  Value::List objects;
  for (const BotSpec& reference : contest.references()) {
    std::vector<std::string> tournaments;
    for (const Challenge& challenge : challenges) {
      if (!challenge.is_trial && challenge.version == entry.version &&
          challenge.opponent == reference.name)
        tournaments.push_back(challenge.tournament(contest.name));
    }
    const auto copy = find_reference(call.database, contest.name, reference.name);
    const Pairing pairing =
        copy ? results_against(call.database, entry, copy->version_id, tournaments) : Pairing();
    const Totals totals = pairing.totals(scoring);
    const auto estimate = estimate_score(pairing, scoring);
    objects.emplace_back(Value::Object{{"reference", reference.name},
                                       {"games", totals.games()},
                                       {"beats", beats(totals)},
                                       {"score", estimate ? rounded(estimate->score, 6) : Value()},
                                       {"low", estimate ? rounded(estimate->low, 6) : Value()},
                                       {"high", estimate ? rounded(estimate->high, 6) : Value()},
                                       {"verdict", estimate ? estimate->verdict() : Value()}});
  }
  return objects;
}

/// The team's line of the ladder's stored standings. Null until it has a rated game.
Value standing_object(const Database& database, std::int64_t ladder, const std::string& bot) {
  const auto own = find_rating(database, ladder, bot);
  if (!own || own->games == 0) return {};
  return Value::Object{
      {"rank", own->rank},           {"bots", count_rated_entries(database, ladder)},
      {"elo", rounded(own->elo, 2)}, {"error", rounded(own->error, 2)},
      {"wins", own->wins},           {"draws", own->draws},
      {"losses", own->losses}};
}

HttpResponse show_progress(const ContestCall& call) {
  const Team team = team_in(call);
  const auto entries = ladder_entries(call.database, call.contest.ladder.tournament.name, team.bot);
  if (entries.empty()) return json_response(Value());
  const LadderEntry& entry = entries.front();
  Value::List faults;
  for (const auto& [reason, count, first_game] : faults_on_ladder(call.database, entry))
    faults.emplace_back(
        Value::Object{{"reason", reason}, {"faults", count}, {"first_game", first_game}});
  return json_response(
      Value::Object{{"version", entry.version},
                    {"games", games_on_ladder(call.database, entry)},
                    {"standing", standing_object(call.database, entry.ladder, team.bot)},
                    {"faults", std::move(faults)},
                    {"references", reference_objects(call, team, entry)}});
}

Value loss_object(const Database& database, const LadderLoss& loss, Goal goal) {
  const GameSummary game = load_summary(database, loss.game);
  const Seat seat = game.result == "south" ? Seat::north : Seat::south;
  const std::vector<ChoiceVerdict> verdicts = load_verdicts(database, loss.game, goal);
  Value decision;
  try {
    if (!verdicts.empty())
      decision = decision_fields(
          decision_of(RecordReader(database).read(loss.game), verdicts, goal), goal);
  } catch (const ParseError&) {
    decision = decision_fields({}, goal);  // A damaged game must not spoil the list.
  }
  return Value::Object{{"id", loss.game},
                       {"opponent", loss.opponent},
                       {"seat", to_string(seat)},
                       {"my_home", game.homes[seat]},
                       {"their_home", game.homes[opponent(seat)]},
                       {"pair_lead", loss.pair_lead},
                       {"reason", game.reason},
                       {"decision", std::move(decision)}};
}

HttpResponse show_losses(const ContestCall& call) {
  const TournamentSpec& ladder = call.contest.ladder.tournament;
  const auto entries = ladder_entries(call.database, ladder.name, team_in(call).bot);
  const auto version = call.query.integer("version", 1, INT32_MAX);
  const std::int64_t page = call.query.integer("page", 1, INT32_MAX).value_or(1);
  const auto entry = std::ranges::find_if(
      entries, [&](const LadderEntry& one) { return !version || one.version == *version; });
  if (entry == entries.end())
    throw HttpError(404, version ? "this version has not played on the ladder"
                                 : "your bot has not played on the ladder yet");
  const Goal goal = goal_of(ladder.conditions.scoring);
  const std::vector<LadderLoss> all = losses_on_ladder(call.database, *entry, goal);
  const std::int64_t end = std::min<std::int64_t>(page * kLossesOnAPage, std::ssize(all));
  Value::List versions, losses;
  for (const LadderEntry& one : entries) versions.emplace_back(one.version);
  for (std::int64_t i = (page - 1) * kLossesOnAPage; i < end; ++i)
    losses.push_back(loss_object(call.database, all[static_cast<std::size_t>(i)], goal));
  return json_response(Value::Object{{"version", entry->version},
                                     {"versions", std::move(versions)},
                                     {"games", games_on_ladder(call.database, *entry)},
                                     {"lost", all.size()},
                                     {"losses", std::move(losses)},
                                     {"next", end < std::ssize(all) ? Value(page + 1) : Value()}});
}

std::int64_t game_in(const ContestCall& call) {
  return parse_number<std::int64_t>(call.query["game"]).value_or(0);
}

Value analysis_state(const ContestCall& call) {
  const auto analysis = find_analysis(call.database, game_in(call));
  if (!analysis || !analysis->asked) return Value::Object{{"state", "offered"}};
  return Value::Object{{"state", analysis->is_done ? "done" : "waiting"}};
}

HttpResponse show_analysis(const ContestCall& call) {
  require_own_loss(call.database, call.viewer.team.id, game_in(call));
  return json_response(analysis_state(call));
}

HttpResponse take_analysis(const ContestCall& call) {
  ask_for_analysis(call.database, call.viewer.team.id, game_in(call));
  return json_response(analysis_state(call), 202);
}

}  // namespace

std::vector<Route> progress_routes(ContestCalls& calls) {
  return {{.path = "/api/team/progress",
           .open = Open::to_insiders,
           .parameters = Route::Parameters{{}, {"team"}},
           .answer = calls.reading(show_progress)},
          {.path = "/api/team/losses",
           .open = Open::to_insiders,
           .parameters = Route::Parameters{{}, {"team", "version", "page"}},
           .answer = calls.reading(show_losses)},
          {.path = "/api/analyses/{game}",
           .open = Open::to_teams,
           .answer = calls.reading(show_analysis)},
          {.method = "POST",
           .path = "/api/analyses/{game}",
           .open = Open::to_teams,
           .answer = calls.writing(take_analysis)}};
}

}  // namespace congkak::arena

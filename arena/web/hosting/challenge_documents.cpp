#include "arena/web/hosting/challenge_documents.hpp"

#include "arena/config/source.hpp"
#include "arena/contest/intake/build_folder.hpp"
#include "arena/ratings/score_estimate.hpp"
#include "arena/store/choices.hpp"
#include "arena/store/games.hpp"
#include "arena/store/tallies.hpp"
#include "arena/store/teams.hpp"
#include "arena/store/tournaments.hpp"
#include "arena/web/hosting/prints.hpp"
#include "arena/web/hosting/upload_documents.hpp"
#include "arena/web/redaction.hpp"

namespace congkak::arena {
namespace {

/// A game of a challenge, and the challenger's seat in it.
struct ChallengeGame {
  GameSummary summary;
  Seat seat = Seat::south;

  std::string result() const {
    if (summary.result == to_string(seat)) return "win";
    return summary.result == to_string(opponent(seat)) ? "loss" : summary.result;
  }
  bool has_fault() const {
    return summary.reason != to_string(Reason::finished) &&
           summary.reason != to_string(Reason::majority);
  }
};

std::vector<ChallengeGame> games_of_challenge(const Database& database, const ContestSpec& contest,
                                              const Challenge& challenge) {
  std::vector<ChallengeGame> games;
  for_each_game(
      database, {.tournament = challenge.tournament(contest.name)}, [&](const GameSummary& game) {
        games.push_back({game, game.bots.south == challenge.opponent ? Seat::north : Seat::south});
      });
  return games;
}

Value::Object challenge_score(const Database& database, const ContestSpec& contest,
                              const Challenge& challenge) {
  Scoring scoring = contest.ladder.tournament.conditions.scoring;
  Pairing pairing;
  if (const auto played = find_tournament(database, challenge.tournament(contest.name))) {
    scoring = played->conditions.scoring;
    OutcomeSource source{.tournament = played->id};
    for (const Entry& entry : played->entries)
      source.entries[entry.version.id] = entry.version.name == challenge.opponent ? 1 : 0;
    pairing = load_tally(database, {&source, 1}, 2, scoring).pairing(0, 1);
  }
  const auto estimate = estimate_score(pairing, scoring);
  return {
      {"scoring", to_string(scoring)},
      {"score", estimate ? rounded(estimate->score, 4) : Value()},
      {"error", estimate ? rounded(estimate->error(), 4) : Value()},
      {"low", estimate ? rounded(estimate->low, 4) : Value()},
      {"high", estimate ? rounded(estimate->high, 4) : Value()},
      {"verdict", estimate ? Value(estimate->verdict()) : Value()},
      {"margin", pairing.played_out > 0 ? rounded(pairing.totals(scoring).margin(), 2) : Value()},
      {"repeats", pairing.repeats()}};
}

Value::Object challenge_game_fields(const ChallengeGame& game, const GameRecord& record) {
  Value::List faults;
  if (const auto& own = record.faults[game.seat]) {
    faults.emplace_back(Value::Object{
        {"by", "you"}, {"reason", to_string(own->reason)}, {"detail", without_paths(own->detail)}});
  }
  // The detail of the opponent's fault may quote its output.
  if (const auto& theirs = record.faults[opponent(game.seat)])
    faults.emplace_back(Value::Object{{"by", "opponent"}, {"reason", to_string(theirs->reason)}});
  return {{"id", game.summary.id},
          {"seat", to_string(game.seat)},
          {"result", game.result()},
          {"my_home", game.summary.homes[game.seat]},
          {"their_home", game.summary.homes[opponent(game.seat)]},
          {"faults", std::move(faults)}};
}

Value::List print_objects(const GameRecord& record, Seat seat, const Prints& prints) {
  std::vector<std::size_t> step_of_request{0};
  for (const BotChoice& choice : bot_choices(record)) {
    if (choice.seat == seat) step_of_request.push_back(choice.step + 1);
  }
  Value::List objects;
  for (const auto& [request, text] : prints) {
    // A request at which either bot faulted has no step in the log.
    const std::size_t step =
        request < step_of_request.size() ? step_of_request[request] : record.log.size() + 1;
    objects.emplace_back(Value::Object{{"step", step}, {"text", text}});
  }
  return objects;
}

/// All but `details`.
Value::Object challenge_fields(const Database& database, const ContestSpec& contest,
                               const Challenge& challenge,
                               const std::vector<ChallengeGame>& games) {
  Value::List ids, results;
  for (const ChallengeGame& game : games) {
    ids.emplace_back(game.summary.id);
    results.emplace_back(game.result());
  }
  Value::Object fields{
      {"id", challenge.id},
      {"trial", challenge.is_trial},
      {"version", challenge.is_trial ? Value() : challenge.version},
      {"opponent", public_name_of(database, challenge.opponent)},
      {"asked", challenge.asked},
      {"planned", challenge.games},
      {"state", challenge.state},
      {"refused", challenge.is_refused()},
      {"problem", challenge.problem.empty() ? Value() : without_paths(challenge.problem)},
      {"games", std::move(ids)},
      {"results", std::move(results)}};
  std::ranges::move(challenge_score(database, contest, challenge), std::back_inserter(fields));
  return fields;
}

/// Without this machine's folders, and with the opponent under its public name.
std::optional<std::string> public_transcript(const Database& database, const Challenge& challenge) {
  auto transcript = challenge_transcript(database, challenge.id);
  if (!transcript) return std::nullopt;
  const std::string& real = challenge.opponent;
  if (const std::string shown = public_name_of(database, real); shown != real) {
    // Each game's title names both bots, as in `game 0: Kancil (south) against Buaya (north)`.
    replace_all(*transcript, ": " + real + " (south)", ": " + shown + " (south)");
    replace_all(*transcript, "against " + real + " (north)", "against " + shown + " (north)");
  }
  return without_paths(without_folders(*transcript, submissions_folder(database.path())));
}

}  // namespace

Value challenge_summary(const Database& database, const ContestSpec& contest,
                        const Challenge& challenge) {
  const std::vector<ChallengeGame> games = games_of_challenge(database, contest, challenge);
  Value::List details;
  for (const ChallengeGame& game : games) {
    // Only a fault needs the record, which is slow to read for a list that pages ask for often.
    details.emplace_back(challenge_game_fields(
        game, game.has_fault() ? RecordReader(database).read(game.summary.id) : GameRecord()));
  }
  Value::Object fields = challenge_fields(database, contest, challenge, games);
  fields.push_back({"details", std::move(details)});
  return fields;
}

Value challenge_document(const Database& database, const ContestSpec& contest,
                         const Challenge& challenge) {
  const std::vector<ChallengeGame> games = games_of_challenge(database, contest, challenge);
  const auto transcript = public_transcript(database, challenge);
  const auto log = trial_log(database, challenge.id);
  auto prints = prints_in(transcript.value_or(""));
  Value::List details;
  Value::List errors =
      error_objects(challenge.is_refused() ? log.value_or("") + "\n" + challenge.problem : "");
  for (const ChallengeGame& game : games) {
    const GameRecord record = RecordReader(database).read(game.summary.id);
    Value::Object one = challenge_game_fields(game, record);
    one.push_back({"prints", print_objects(record, game.seat, prints[game.summary.id])});
    details.emplace_back(std::move(one));
    if (const auto& fault = record.faults[game.seat]; fault && errors.empty())
      errors = error_objects(without_folders(fault->output, submissions_folder(database.path())));
  }
  Value::Object fields = challenge_fields(database, contest, challenge, games);
  fields.insert(fields.end(), {{"details", std::move(details)},
                               {"errors", std::move(errors)},
                               {"log", log ? Value(without_paths(*log)) : Value()},
                               {"transcript", transcript}});
  return fields;
}

}  // namespace congkak::arena

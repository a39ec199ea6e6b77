#include "arena/web/feedback.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include <fmt/format.h>

#include "arena/common/words.hpp"
#include "arena/formats/format.hpp"
#include "arena/reports/analysis/decision.hpp"
#include "arena/reports/contest_report.hpp"
#include "arena/reports/output/percent.hpp"
#include "arena/store/game_pages.hpp"
#include "arena/store/tournaments.hpp"
#include "arena/store/verdicts.hpp"
#include "arena/web/redaction.hpp"
#include "engine/rules/notation.hpp"

namespace congkak::arena {

namespace {

constexpr std::size_t kMistakesShown = 5;
constexpr std::int64_t kOwnFaultsShown = 3;

constexpr std::string_view kFeedbackStyle = R"(
:root { color-scheme: light dark }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 46rem; margin: 2rem auto; padding: 0 1rem;
       overflow-wrap: anywhere }
table { border-collapse: collapse; font-size: min(1rem, 3.3vw) }
th, td { padding: .25rem min(.75rem, 1.2vw); text-align: right }
td, th + th { overflow-wrap: normal }
th:first-child { text-align: left; min-width: 6em }
pre { background: #8882; padding: .75rem; white-space: pre-wrap }
.board { border-collapse: separate; border-spacing: 3px; background: #b8864f55; border-radius: 2rem; padding: .4rem;
         table-layout: fixed; width: 100%; max-width: 26rem; font-size: 1rem }
.board td, .board th { text-align: center; padding: .3rem 0 }
.board td { background: #8883; border-radius: 1.2rem }
.board th { font-size: .7rem; font-weight: normal; padding: 0; white-space: nowrap }
.board .chosen { background: #b3261e; color: #fff }
.board .better { background: #1b6e3a; color: #fff }
)";

std::string as_html(std::string_view text) {
  std::string html;
  for (const char letter : text) {
    html += std::string_view("<>&\"'").find(letter) == std::string_view::npos
                ? std::string(1, letter)
                : fmt::format("&#{};", static_cast<int>(letter));
  }
  return html;
}

/// The rated games that pass `filter` and that this version played in the stages.
std::vector<GameSummary> games_of(const Database& database, const ContestSpec& contest,
                                  GameFilter filter, int version) {
  std::vector<GameSummary> games;
  for (const Stage& stage : contest.stages) {
    filter.tournament = stage.tournament.name;
    for (const auto id : newest_games(database, filter, 200)) {
      GameSummary game = load_summary(database, id);
      if (game.status == "rated" &&
          game.versions[game.bots.south == filter.bot ? Seat::south : Seat::north] == version)
        games.push_back(std::move(game));
    }
  }
  return games;
}

Seat seat_of(const GameSummary& game, const Grade& grade) {
  return game.bots.south == grade.team.bot ? Seat::south : Seat::north;
}

std::string game_in_words(const GameSummary& game, const Grade& grade) {
  const std::string& other = game.bots[opponent(seat_of(game, grade))];
  return fmt::format("Game {}, as {} against {}", game.id, to_string(seat_of(game, grade)),
                     grade.against.contains(other) ? as_html(other) : "another team");
}

/// Such as `joint 4th of 10`.
std::string place_in_words(int place, bool is_joint, std::int64_t teams) {
  constexpr std::array<std::string_view, 4> kEndings{"th", "st", "nd", "rd"};
  const bool is_regular = place % 10 > 3 || place % 100 / 10 == 1;
  return fmt::format("{}{}{} of {}", is_joint ? "joint " : "", place,
                     kEndings[is_regular ? 0 : static_cast<std::size_t>(place % 10)], teams);
}

std::string overall_place(const Grades& grades, const Grade& grade) {
  const auto placed = std::ranges::count_if(grades.of_teams,
                                            [](const Grade& one) { return one.place.has_value(); });
  return place_in_words(
      *grade.place, std::ranges::count(grades.of_teams, grade.place, &Grade::place) > 1, placed);
}

std::string mark_in_words(std::optional<double> mark, double most) {
  return mark ? fmt::format("{:.10g} of {:.10g}", *mark, most) : "not given yet";
}

std::string stages_section(const ContestSpec& contest, const Grade& grade) {
  const bool has_played = std::ranges::any_of(
      grade.stages, [](const StageResult& result) { return result.place.has_value(); });
  if (!has_played && !contest.has_marks()) return "";
  std::string html =
      fmt::format("<h2>The stages</h2>\n<table><tr><th>Stage<th>Version<th>Place{}\n",
                  contest.has_marks() ? "<th>Marks" : "");
  double most = 0;
  for (std::size_t index = 0; index < contest.stages.size(); ++index) {
    const Stage& stage = contest.stages[index];
    const StageResult& result = grade.stages[index];
    html += "<tr><th>" + as_html(stage.name) + "<td>";
    if (result.place && result.version) html += std::to_string(*result.version);
    if (result.days_late > 0) html += " (" + counted(*result.days_late, "day") + " late)";
    html += "<td>";
    html += result.place ? place_in_words(*result.place, result.is_joint, result.teams)
                         : "did not play";
    if (contest.has_marks()) html += "<td>";
    if (stage.has_marks()) html += mark_in_words(result.mark, stage.most_marks());
    html += "\n";
    most += stage.most_marks();
  }
  html += "</table>\n";
  if (contest.has_marks())
    html += "<p>Your mark is <b>" + mark_in_words(grade.mark, most) + "</b>.</p>\n";
  return html;
}

std::string status_section(const Database& database, const ContestSpec& contest,
                           const Grades& grades, const Grade& grade) {
  using Status = Grade::Status;
  std::string html;
  if (grade.status == Status::played) {
    html = fmt::format("<p>Version {} of your bot played, from {}.", *grade.attempt->version,
                       time_of(contest, *grade.attempt));
    if (grade.place)
      html += fmt::format(" It reached the stage <b>{}</b>, and came <b>{}</b> overall.",
                          as_html(grade.last_stage), overall_place(grades, grade));
    if (!grade.reason.empty()) html += " Note that " + as_html(without_paths(grade.reason)) + ".";
  } else if (grade.status == Status::disqualified) {
    // The organiser's note may name another team.
    html = "<p>Your bot was disqualified.";
  } else {
    html = fmt::format("<p>Your {}: {}",
                       grade.status == Status::refused ? "entry was refused" : "bot did not play",
                       as_html(without_paths(grade.reason)));
  }
  if (!grade.team.alias.empty())
    html += " Public results call your bot <b>" + as_html(grade.team.alias) + "</b>.";
  html += "</p>\n";
  const auto& attempts = grade.team.attempts;
  const std::string log = attempts.empty() || attempts.back().version
                              ? ""
                              : submission_log(database, attempts.back().id);
  if (!log.empty())
    html +=
        "<h2>The log of the refused upload</h2>\n<pre>" + as_html(without_paths(log)) + "</pre>\n";
  return html;
}

std::string references_section(const ContestSpec& contest, const Grade& grade) {
  if (grade.against.empty()) return "";
  std::string html =
      "<h2>Against the "
      "references</h2>\n<table><tr><th>Reference<th>Score<th>Won<th>Drawn<th>Lost<th>Seeds ahead\n";
  for (const BotSpec& reference : contest.references()) {
    if (!grade.against.contains(reference.name)) continue;
    const Totals& totals = grade.against.at(reference.name);
    html += fmt::format("<tr><th>{}<td>{}<td>{}<td>{}<td>{}<td>{:+.1f}\n", as_html(reference.name),
                        percent_text(totals.score()), totals.wins, totals.draws, totals.losses,
                        totals.margin());
  }
  const bool by_seeds = std::ranges::any_of(contest.stages, [](const Stage& stage) {
    return format_of(stage.tournament.format).plays_references &&
           stage.tournament.conditions.scoring == Scoring::seeds;
  });
  return html + fmt::format("</table>\n<p>A score above 50% beats a reference.{}</p>\n",
                            by_seeds ? " Games are scored in pairs, one from each seat: a pair "
                                       "goes to whoever took more seeds in both."
                                     : "");
}

std::string faults_section(const Database& database, const ContestSpec& contest,
                           const Grade& grade) {
  if (grade.faults == 0) return "";
  std::string html = fmt::format(
      "<h2>Faults</h2>\n<p>Your bot had {}. Each loses a game, so mend these first.</p>\n",
      counted(grade.faults, "fault"));
  std::map<Reason, int> shown;
  for (const GameSummary& summary :
       games_of(database, contest, {.bot = grade.team.bot, .faults_only = true},
                *grade.attempt->version)) {
    const auto fault =
        load_public_game(database, summary.id).record.faults[seat_of(summary, grade)];
    if (!fault || ++shown[fault->reason] > kOwnFaultsShown) continue;
    html += fmt::format("<h3>{}: {}</h3>\n<p>{}</p>\n", game_in_words(summary, grade),
                        to_string(fault->reason), as_html(fault->detail));
    if (!fault->output.empty()) html += "<pre>" + as_html(fault->output) + "</pre>\n";
  }
  return html;
}

/// From the chooser's side, whose home is on the left and whose hole 1 is on the right.
std::string board_html(const State& state, const ChoiceVerdict& verdict) {
  const Seat mine = verdict.seat, theirs = opponent(mine);
  const int holes = state.rules.holes;
  std::string html = fmt::format("<table class=board><tr><td rowspan=2>{}", state.home(mine));
  for (int hole = 1; hole <= holes; ++hole)
    html += fmt::format("<td>{}", state.seeds(theirs, hole));
  html += fmt::format("<td rowspan=2>{}<tr>", state.home(theirs));
  std::string labels = "<tr><th>yours";
  for (int hole = holes; hole >= 1; --hole) {
    html += fmt::format("<td{}>{}",
                        hole == verdict.hole          ? " class=chosen"
                        : hole == verdict.better_hole ? " class=better"
                                                      : "",
                        state.seeds(mine, hole));
    labels += fmt::format("<th>{}", hole);
  }
  return html + labels + "<th>theirs</table>\n";
}

std::string value_in_words(double value, Goal goal) {
  if (value == 0) return "a draw";
  if (goal == Goal::seeds)
    return fmt::format("a {} by {:.3g}", value > 0 ? "win" : "loss", std::abs(value));
  return value > 0.999 ? "a win" : value < -0.999 ? "a loss" : "an open game";
}

struct Mistake {
  std::int64_t game = 0;
  Goal goal = Goal::win;
  ChoiceVerdict verdict;
  bool is_deciding = false;
};

/// What the solver found in a team's lost games.
struct Findings {
  std::vector<Mistake> mistakes;  ///< The ones to show first are first.
  std::map<Decision::Cause, std::int64_t> causes;
};

Findings findings_in(const Database& database, const Grade& grade,
                     const std::vector<std::int64_t>& games) {
  Findings findings;
  for (const auto id : games) {
    const StoredGame game = load_game(database, id);
    const Goal goal = goal_of_game(database, id);
    const std::vector<ChoiceVerdict> verdicts = load_verdicts(database, id, goal);
    const Decision decision = decision_of(game.record, verdicts, goal);
    ++findings.causes[decision.cause];
    for (const ChoiceVerdict& verdict : verdicts) {
      if (verdict.seat == seat_of(game.summary, grade) && verdict.is_mistake() &&
          verdict.better_hole)
        findings.mistakes.push_back(
            {id, goal, verdict, decision.mistake && decision.mistake->answer == verdict.answer});
    }
  }
  // Of equal ones the latest, which are the easiest to understand.
  std::ranges::sort(findings.mistakes, {}, [](const Mistake& one) {
    return std::tuple(!one.is_deciding, -one.verdict.loss(), -one.verdict.step);
  });
  return findings;
}

std::string mistakes_section(const Database& database, const Grade& grade,
                             const std::vector<std::int64_t>& games) {
  if (games.empty()) return "";
  auto [mistakes, causes] = findings_in(database, grade, games);
  std::string html = fmt::format(
      "<h2>The costliest mistakes</h2>\n<p>A solver went through {} that your bot lost. ",
      counted(std::ssize(games), "game"));
  if (const std::int64_t count = causes[Decision::Cause::opening]; count > 0)
    html += fmt::format("The opening decided {} of them before your bot's first choice. ", count);
  if (const std::int64_t count = causes[Decision::Cause::guess]; count > 0)
    html += fmt::format("A blind guess decided {} of them, which is only bad luck. ", count);
  if (mistakes.empty()) return html + "It proved no mistake.</p>\n";
  html +=
      "Your row is the lower one, and is sown to the left. The hole that your bot chose is red, "
      "and a better one green.</p>\n";
  std::set<std::string> boards_shown;
  for (const auto& [id, goal, verdict, is_deciding] : mistakes) {
    if (boards_shown.size() == kMistakesShown) break;
    const StoredGame game = load_game(database, id);
    const State state = game.state_after(static_cast<std::size_t>(verdict.step) - 1);
    // Compared as it is drawn, since the same board from the other seat teaches nothing new.
    if (!boards_shown.insert(board_html(state, {.seat = verdict.seat})).second) continue;
    html += fmt::format(
        "<h3>{}, step {}</h3>\n{}<p>Hole {} keeps {}. Your bot chose hole {}, which leads to {} "
        "against the best replies.{}</p>\n",
        game_in_words(game.summary, grade), verdict.step, board_html(state, verdict),
        *verdict.better_hole, value_in_words(*verdict.best_value, goal), verdict.hole,
        value_in_words(*verdict.value, goal),
        state.hand.seeds > 0
            ? fmt::format(" The opponent still had {} in hand.", counted(state.hand.seeds, "seed"))
            : "");
    html +=
        fmt::format("<pre>congkak ask mybot --rules {} --position {} --seat {}</pre>\n",
                    as_html(game.summary.rules), to_full_position(state), to_string(verdict.seat));
  }
  return html;
}

}  // namespace

std::vector<std::int64_t> games_to_learn_from(const Database& database, const ContestSpec& contest,
                                              const Grade& grade, int count) {
  if (grade.status != Grade::Status::played) return {};
  std::map<std::string, int> seen;
  std::vector<std::tuple<int, bool, std::int64_t>> ranked;
  for (const GameSummary& game : games_of(
           database, contest, {.bot = grade.team.bot, .bot_lost = true}, *grade.attempt->version)) {
    const std::string& other = game.bots[opponent(seat_of(game, grade))];
    const bool is_team = !grade.against.contains(other);
    if (game.reason == "finished" || game.reason == "majority")
      ranked.emplace_back(seen[is_team ? "" : other]++, is_team, game.id);
  }
  std::ranges::sort(ranked);
  std::vector<std::int64_t> games;
  for (const auto& [turn, is_team, id] : ranked) {
    if (std::ssize(games) < count) games.push_back(id);
  }
  return games;
}

std::string feedback_page(const Database& database, const ContestSpec& contest,
                          const Grades& grades, const Grade& grade,
                          const std::vector<std::int64_t>& games) {
  const std::string title = as_html(grade.team.name + " in " + contest.name);
  return fmt::format(
      "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n<meta name=viewport "
      "content='width=device-width'>\n"
      "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src "
      "'unsafe-inline'\">\n"
      "<title>{0}</title>\n<style>{1}</style>\n<main>\n<h1>{0}</h1>\n{2}{3}{4}{5}{6}</main>\n",
      title, kFeedbackStyle, status_section(database, contest, grades, grade),
      stages_section(contest, grade), references_section(contest, grade),
      faults_section(database, contest, grade), mistakes_section(database, grade, games));
}

}  // namespace congkak::arena

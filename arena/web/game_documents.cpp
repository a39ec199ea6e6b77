#include "arena/web/game_documents.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/reports/analysis/decision.hpp"
#include "arena/reports/game_report.hpp"
#include "arena/reports/output/board_picture.hpp"
#include "arena/store/choices.hpp"
#include "arena/store/lookups.hpp"
#include "arena/store/verdicts.hpp"
#include "arena/web/frames.hpp"
#include "arena/web/http/messages.hpp"
#include "arena/web/redaction.hpp"
#include "arena/web/rows.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

constexpr std::int64_t kGamesTimed = 100;
constexpr std::int64_t kFaultsShown = 10;

/// The verdicts by the goal that the bots played for. If there are none, those by the other goal.
Value::Object analysis_fields(const Database& database, const StoredGame& game) {
  const std::int64_t id = game.summary.id;
  Goal goal = goal_of_game(database, id);
  const Goal other = goal == Goal::win ? Goal::seeds : Goal::win;
  std::vector<ChoiceVerdict> verdicts = load_verdicts(database, id, goal);
  if (verdicts.empty()) {
    verdicts = load_verdicts(database, id, other);
    if (!verdicts.empty()) goal = other;
  }
  Value::List objects;
  for (const ChoiceVerdict& verdict : verdicts) {
    objects.emplace_back(Value::Object{{"answer", verdict.answer},
                                       {"seat", to_string(verdict.seat)},
                                       {"best_value", verdict.best_value},
                                       {"value", verdict.value},
                                       {"better_hole", verdict.better_hole}});
  }
  return {{"verdicts", std::move(objects)},
          {"judged_by", goal == Goal::win ? "win" : "seeds"},
          {"decision", decision_fields(decision_of(game.record, verdicts, goal), goal)}};
}

/// Adds the milliseconds of each answer that `bot` gave in the game.
void add_answer_times(const StoredGame& game, const std::string& bot, std::vector<double>& times) {
  const std::vector<BotChoice> choices = bot_choices(game.record);
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (game.summary.bots[choices[i].seat] == bot)
      times.push_back(static_cast<double>(game.record.answers[i].took.count()) / 1000);
  }
}

/// `times` must be sorted. The classes end at 1, 2, 5, 10, 20... microseconds.
Value::List time_histogram(const std::vector<double>& times) {
  Value::List classes;
  auto next = times.begin();
  for (std::int64_t decade = 1; next != times.end(); decade *= 10) {
    for (const int digit : {1, 2, 5}) {
      const double most = static_cast<double>(decade * digit) / 1000;
      const auto end = std::upper_bound(next, times.end(), most);
      if (end == times.begin() || next == times.end()) continue;
      classes.emplace_back(Value::Object{{"up_to_ms", most}, {"answers", end - next}});
      next = end;
    }
  }
  return classes;
}

/// Calls `visit` with those of the games that are not damaged; `congkak verify` finds the others.
template <typename Load, typename Visit>
void for_each_sound(const std::vector<std::int64_t>& ids, Load load, Visit visit) {
  for (const auto id : ids) {
    try {
      visit(load(id));
    } catch (const ParseError&) {
      continue;
    }
  }
}

}  // namespace

BotScope scope_in(const Arguments& query) {
  const BotScope scope{.own_faults = query.one_of("fault", {"own"}).has_value(),
                       .rated = query.one_of("status", {"rated"}).has_value()};
  if ((scope.own_faults || scope.rated) && !query.text("bot"))
    throw InputError("a fault or a status needs a bot");
  return scope;
}

Value rule_options(const Rules& rules) {
  Value::Object options;
  for (const auto key : kRuleKeys) options.push_back({std::string(key), rule_value(rules, key)});
  return options;
}

Value::List game_summaries(const Database& database, std::span<const std::int64_t> ids) {
  Value::List games;
  for (const auto id : ids) {
    for (auto& game : objects_of(public_games_sheet(database, {.id = id})))
      games.push_back(std::move(game));
  }
  return games;
}

Value replay_document(const Database& database, std::int64_t id, const SeesOutput& sees) {
  if (!has_game(database, id)) throw HttpError(404, fmt::format("there is no game {}", id));
  try {
    const StoredGame game = load_public_game(database, id, sees);
    Value::Object fields = game_fields(game);
    fields.push_back({"start", board_fields(game.state_after(0))});
    fields.push_back({"frames", frames_of(game.state_after(0), game.record.log)});
    std::ranges::move(analysis_fields(database, game), std::back_inserter(fields));
    fields.push_back({"options", rule_options(game.rules)});
    return fields;
  } catch (const ParseError& error) {
    throw HttpError(500, fmt::format("game {} is damaged: {}", id, error.what()));
  }
}

Value time_use(const Database& database, const std::string& bot) {
  const auto ids = newest_games(database, {.bot = bot}, kGamesTimed);
  std::vector<double> times;
  for_each_sound(
      ids, [&](std::int64_t id) { return load_game(database, id); },
      [&](const StoredGame& game) { add_answer_times(game, bot, times); });
  if (times.empty()) return {};
  std::ranges::sort(times);
  const double total = std::accumulate(times.begin(), times.end(), 0.0);
  return Value::Object{{"games", ids.size()},
                       {"answers", times.size()},
                       {"mean_ms", rounded(total / static_cast<double>(times.size()), 3)},
                       {"median_ms", times[times.size() / 2]},
                       {"p95_ms", times[times.size() * 95 / 100]},
                       {"most_ms", times.back()},
                       {"histogram", time_histogram(times)}};
}

Value::List recent_faults(const Database& database, const std::string& bot,
                          const SeesOutput& sees) {
  Value::List faults;
  for_each_sound(
      newest_faults(database, bot, kFaultsShown),
      [&](std::int64_t id) { return load_public_game(database, id, sees); },
      [&](const StoredGame& game) {
        const GameSummary& summary = game.summary;
        const Seat seat = summary.bots.south == bot ? Seat::south : Seat::north;
        const auto& fault = game.record.faults[seat];
        if (!fault) return;
        faults.emplace_back(Value::Object{{"game", summary.id},
                                          {"tournament", summary.tournament},
                                          {"version", summary.versions[seat]},
                                          {"opponent", summary.bots[opponent(seat)]},
                                          {"reason", to_string(fault->reason)},
                                          {"detail", fault->detail},
                                          {"output", fault->output}});
      });
  return faults;
}

}  // namespace congkak::arena

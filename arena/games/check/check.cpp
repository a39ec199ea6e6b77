// The trials that `check` takes a bot through, in order.

#include "arena/games/check/check.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "arena/games/check/checker.hpp"
#include "engine/rules/notation.hpp"
#include "engine/rules/random.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

/// A position of this phase in which `seat` chooses alone. Under the standard rules it is the one
/// after `steps`. Under others it comes from a random game, and there may be none.
std::optional<State> position_in(const Rules& rules, Phase phase, Seat seat,
                                 std::string_view steps) {
  if (rules == Rules{}) return replay(State(), parse_steps(steps)).state;
  constexpr int kGames = 100;
  Random random(1);
  for (int game = 0; game < kGames; ++game) {
    for (State state(rules); !state.over() && state.round == 1;) {
      state.play(random.step(state));
      if (state.turn == turn_of(seat) && state.phase() == phase) return state;
    }
  }
  return std::nullopt;
}

State turn_position(const Rules& rules, Seat seat, std::string_view steps) {
  return position_in(rules, Phase::turn, seat, steps).value_or(position_with_only(rules, seat, 1));
}

std::optional<State> race_position(const Rules& rules) {
  return position_in(rules, Phase::race, Seat::south, "1+3");
}

bool has_blind_choices(const Rules& rules) { return rules.opening == Opening::simultaneous; }

/// The fields in reverse, among new ones whose keys start or end like known keys.
std::string with_unknown_keys(const std::string& line) {
  const auto words = split(line, " ");
  std::string text = std::string(words.front()) + " grid=x9 future=a,b";
  for (auto field = words.rbegin(); field + 1 != words.rend(); ++field)
    text.append(" ").append(*field);
  return text + " legality=none";
}

void try_blind_choice(Checker& bot) {
  bot.start_game(Seat::south);
  bot.ask(State(bot.rules()));
}

void try_race(Checker& bot) {
  if (const auto race = race_position(bot.rules())) bot.ask(*race);
}

void try_turn(Checker& bot) {
  if (!has_blind_choices(bot.rules())) bot.start_game(Seat::south);
  bot.ask(turn_position(bot.rules(), Seat::south, "4+2"));
}

void try_single_hole(Checker& bot) {
  bot.ask(position_with_only(bot.rules(), Seat::south, 1));
  bot.ask(position_with_only(bot.rules(), Seat::south, bot.rules().holes));
}

void try_bare_opponent(Checker& bot) {
  State state(bot.rules());
  const int half = state.total_seeds() / 2;
  state.cells = {};
  state.turn = Turn::south;
  state.cells[state.cell_of(Seat::south, 2)] = 2;
  ++state.cells[state.cell_of(Seat::south, std::min<int>(5, state.rules.holes))];
  state.cells[state.home_cell(Seat::south)] = static_cast<std::uint8_t>(half - 2);
  state.cells[state.home_cell(Seat::north)] = static_cast<std::uint8_t>(half - 1);
  bot.ask(state);
}

void try_unknown_keys(Checker& bot) {
  bot.ask(turn_position(bot.rules(), Seat::south, "4+2"), with_unknown_keys);
}

void try_unknown_messages(Checker& bot) {
  bot.tell("gossip id=1 about=weather");
  bot.tell("ping");
  bot.ask(bot.rules() == Rules{} ? replay(State(), parse_steps("2+2")).state : State(bot.rules()));
}

void try_second_game(Checker& bot) {
  Game game{State(bot.rules()), {}};
  for (Random random(1); !game.state.over();) game.play(random.step(game.state));
  const auto leader = game.state.leader();
  std::string end;
  protocol::append_line(end, {.result = !leader                 ? "draw"
                                        : leader == Seat::south ? "win"
                                                                : "loss",
                              .reason = "finished",
                              .my_home = game.state.home(Seat::south),
                              .their_home = game.state.home(Seat::north),
                              .moves = game.log});
  bot.tell(end);
  bot.start_game(Seat::north, with_unknown_keys);
  bot.ask(start_for(bot.rules(), Seat::north));
  bot.ask(turn_position(bot.rules(), Seat::north, "2+4"));
}

struct Trial {
  const char* name;
  const char* title;
  void (*run)(Checker&);
  /// What is new in this trial, and so likely to be what the bot stumbled over.
  const char* hint = nullptr;
  /// Whether the rules have such positions.
  bool (*applies)(const Rules&) = [](const Rules&) { return true; };
};

constexpr std::array<Trial, 10> kTrials{{
    {"handshake", "handshake", [](Checker& bot) { bot.greet(); }},
    {"blind", "blind choice", try_blind_choice, nullptr, has_blind_choices},
    {"race", "race", try_race, nullptr,
     [](const Rules& rules) { return race_position(rules).has_value(); }},
    {"turn", "ordinary turn", try_turn},
    {"single", "a single legal hole", try_single_hole,
     "A bot is asked even when legal= holds just one hole, with no comma."},
    {"bare", "an opponent without seeds", try_bare_opponent,
     "A bot may be asked while its opponent's row is empty.",
     [](const Rules& rules) { return rules.end != RoundEnd::side_empty; }},
    {"keys", "unknown keys", try_unknown_keys,
     "Fields may come in any order, and unknown keys must be ignored: look each up by its key."},
    {"messages", "unknown messages", try_unknown_messages,
     "A line with an unknown first word, such as 'gossip', must be ignored without an answer."},
    {"second", "a second game, as north", try_second_game,
     "After 'end' another 'game' may follow, in the other seat, perhaps with unknown keys."},
    {"quit", "quit", [](Checker& bot) { bot.quit(); }},
}};

/// Only for a bot that offers it, before `quit`.
constexpr Trial kBatchTrial{
    "batch", "several games at once", [](Checker& bot) { bot.ask_in_batches(); },
    "It said 'ready batch=N', so it gets several games, each with its table=, and several requests "
    "at once. Mend that, or offer no batch."};

CheckItem run_trial(const Trial& trial, Checker& checker) {
  using Status = CheckItem::Status;
  try {
    trial.run(checker);
  } catch (const CheckFailed& fault) {
    checker.rule_out_machine();
    return {
        trial.name, trial.title, Status::failed, fault.what(),
        trial.hint == nullptr || fault.is_sure ? fault.advice : fault.advice + " " + trial.hint};
  }
  const auto warning = checker.take_warning();
  if (!warning) return {trial.name, trial.title, Status::passed};
  return {trial.name, trial.title, Status::warning, warning->problem, warning->advice};
}

CheckReport blank_report() {
  CheckReport report;
  for (const Trial& trial : kTrials) report.items.push_back({trial.name, trial.title});
  return report;
}

}  // namespace

CheckReport check_bot(const Launch& launch, const CheckedGame& game, const TimeControl& time,
                      const std::stop_token& stop) {
  CheckReport report;
  Checker checker(launch, game, time, report, stop);
  const auto run = [&](const Trial& trial) {
    report.items.push_back(report.passed() ? run_trial(trial, checker)
                                           : CheckItem{trial.name, trial.title});
  };
  for (const Trial& trial : kTrials) {
    if (&trial == &kTrials.back() && checker.offers_batching()) run(kBatchTrial);
    if (trial.applies(checker.rules())) run(trial);
  }
  checker.finish();
  return report;
}

CheckReport check_of_unstartable(const std::string& problem) {
  CheckReport report = blank_report();
  report.items.insert(report.items.begin(), {"start", "start", CheckItem::Status::failed, problem});
  return report;
}

}  // namespace congkak::arena

// The trials that `check` takes a bot through, in order.

#include "arena/games/check/check.hpp"

#include <array>

#include "arena/games/check/checker.hpp"
#include "engine/rules/notation.hpp"
#include "engine/rules/random.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

State state_after(std::string_view steps) { return replay(State(), parse_steps(steps)).state; }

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
  bot.ask(State());
}

void try_single_hole(Checker& bot) {
  bot.ask(position_with_only(Seat::south, 1));
  bot.ask(position_with_only(Seat::south, 7));
}

void try_bare_opponent(Checker& bot) {
  bot.ask(parse_position({}, "0,2,0,0,1,0,0/47/0,0,0,0,0,0,0/48/south"));
}

void try_unknown_messages(Checker& bot) {
  bot.tell("gossip id=1 about=weather");
  bot.tell("ping");
  bot.ask(state_after("2+2"));
}

void try_second_game(Checker& bot) {
  Game game{State(), {}};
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
  bot.ask(State());
  bot.ask(state_after("2+4"));
}

struct Trial {
  const char* name;
  const char* title;
  void (*run)(Checker&);
  /// What is new in this trial, and so likely to be what the bot stumbled over.
  const char* hint = nullptr;
};

constexpr std::array<Trial, 10> kTrials{{
    {"handshake", "handshake", [](Checker& bot) { bot.greet(); }},
    {"blind", "blind choice", try_blind_choice},
    {"race", "race", [](Checker& bot) { bot.ask(state_after("1+3")); }},
    {"turn", "ordinary turn", [](Checker& bot) { bot.ask(state_after("4+2")); }},
    {"single", "a single legal hole", try_single_hole,
     "A bot is asked even when legal= holds just one hole, with no comma."},
    {"bare", "an opponent without seeds", try_bare_opponent,
     "An opponent without seeds passes, and the bot chooses again."},
    {"keys", "unknown keys", [](Checker& bot) { bot.ask(state_after("4+2"), with_unknown_keys); },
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

CheckReport check_bot(const Launch& launch, const TimeControl& time, const std::stop_token& stop) {
  CheckReport report;
  Checker checker(launch, time, report, stop);
  const auto run = [&](const Trial& trial) {
    report.items.push_back(report.passed() ? run_trial(trial, checker)
                                           : CheckItem{trial.name, trial.title});
  };
  for (const Trial& trial : kTrials) {
    if (&trial == &kTrials.back() && checker.offers_batching()) run(kBatchTrial);
    run(trial);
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

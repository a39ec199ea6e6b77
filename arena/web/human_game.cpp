#include "arena/web/human_game.hpp"

#include <algorithm>
#include <random>

#include <fmt/format.h>

#include "arena/common/place.hpp"
#include "arena/games/process_player.hpp"
#include "arena/processes/sandbox/sandbox.hpp"
#include "arena/reports/output/board_picture.hpp"
#include "arena/web/frames.hpp"
#include "arena/web/game_documents.hpp"
#include "arena/web/http/messages.hpp"

namespace congkak::arena {
namespace {

constexpr std::int64_t kThinkingMs = 500;
/// The time limit is generous, since nothing is rated here and the machine may be busy.
constexpr std::int64_t kPatienceMs = 30'000;

struct Opponent {
  std::string name;
  std::string summary;
  std::vector<std::string> command;
};

/// The only commands that the server ever runs.
std::vector<Opponent> opponents_in(const fs::path& folder) {
  std::vector<Opponent> opponents{
      {"random", "Lifts any hole", {"congkak-bot-random"}},
      {"greedy", "Takes what it can at once", {"congkak-bot-greedy"}},
      {"alphabeta-3", "Looks three steps ahead", {"congkak-bot-alphabeta", "--depth", "3"}},
      {"mcts", "Tries out games for half a second", {"congkak-bot-mcts"}},
      {"alphabeta", "Searches for half a second", {"congkak-bot-alphabeta"}},
      {HumanGames::kSolver, "Plays from a book, and proves what it can", {"congkak-bot-solver"}}};
  for (Opponent& one : opponents) one.command.front() = folder / one.command.front();
  std::erase_if(opponents, [](const Opponent& one) { return !fs::exists(one.command.front()); });
  return opponents;
}

Opponent chosen_opponent(const Arguments& query, const fs::path& folder) {
  const auto opponents = opponents_in(folder);
  std::vector<std::string> names;
  names.reserve(opponents.size());
  for (const Opponent& one : opponents) names.push_back(one.name);
  return opponents[query.one_of("bot", names).value()];
}

/// And the position that its log starts from.
std::pair<Game, std::string> game_so_far(const Arguments& query) {
  const Rules rules =
      at_place("rules", [&] { return parse_rules(query.text("rules").value_or("standard")); });
  if (rules.rounds > HumanGames::kMostRounds) {
    throw InputError(
        fmt::format("rules: a game in the browser has at most {} rounds", HumanGames::kMostRounds));
  }
  return at_place("moves", [&] {
    const StepLine line = parse_step_line(rules, query.text("moves").value_or(""));
    return std::pair(replay(start_at(rules, line.position), line.steps), line.position);
  });
}

/// Holds one of the kMostThinking places for a running bot. Throws HttpError if none is free.
class ThinkingPlace {
 public:
  explicit ThinkingPlace(std::atomic<int>& taken) : taken_(taken) {
    if (++taken_ <= HumanGames::kMostThinking) return;
    --taken_;
    throw HttpError(503, "the bots are busy with other people's games; try again in a moment");
  }
  ~ThinkingPlace() { --taken_; }
  ThinkingPlace(const ThinkingPlace&) = delete;
  ThinkingPlace& operator=(const ThinkingPlace&) = delete;

 private:
  std::atomic<int>& taken_;
};

/// The bot is told the board alone, and has a new seed each time, so its blind choice neither
/// depends on the person's nor can be learnt by asking twice.
int hole_of_bot(const Opponent& chosen, const State& state, Seat seat) {
  const Program program{.command = chosen.command,
                        .dir = fs::path(chosen.command.front()).parent_path()};
  Bot bot{.name = chosen.name, .time = {.startup_ms = kPatienceMs}};
  try {
    bot.launch = Sandbox(SandboxMode::off, false, {}).admit(locate(program), {});
  } catch (const InputError& error) {
    throw Failure(error.what());
  }
  Poller poller;
  ProcessPlayer player(bot, poller, {});
  Reply reply;
  if (auto fault = player.prepare()) {
    reply = std::move(*fault);
  } else {
    player.begin({seat, state.rules, Goal::win, std::random_device()() >> 1});
    player.ask({.seat = seat, .state = state, .ms = kThinkingMs},
               std::chrono::milliseconds(kPatienceMs));
    reply = player.await();
  }
  if (const auto* fault = std::get_if<Fault>(&reply)) {
    throw Failure(fmt::format("the bundled bot {} failed: {}", bot.name, fault->detail));
  }
  player.send_quit();
  player.await_exit(Clock::now() + std::chrono::seconds(1));
  return std::get<Answer>(reply).hole;
}

}  // namespace

Value::List HumanGames::opponents(bool with_solver) const {
  Value::List list;
  for (const Opponent& one : opponents_in(folder_)) {
    if (with_solver || one.name != kSolver)
      list.emplace_back(Value::Object{{"bot", one.name}, {"summary", one.summary}});
  }
  return list;
}

Value HumanGames::step(const Arguments& query) {
  const Opponent bot = chosen_opponent(query, folder_);
  const auto person = static_cast<Seat>(query.one_of("seat", {"south", "north"}).value_or(0));
  auto [game, position] = game_so_far(query);
  const State before = game.state;
  const std::size_t known_steps = game.log.size();

  PerSeat<int> holes;
  holes[person] = static_cast<int>(query.integer("hole", 1, before.rules.holes).value_or(0));
  if (holes[person] != 0 && !before.to_choose(person)) throw InputError("it is not your turn");
  if (holes[person] != 0 && !before.legal(person).contains(holes[person])) {
    throw InputError(fmt::format("hole {} is empty; choose one that holds seeds", holes[person]));
  }
  if (!before.over() && (holes[person] != 0 || !before.to_choose(person))) {
    if (const Seat other = opponent(person); before.to_choose(other)) {
      const ThinkingPlace place(thinking_);
      holes[other] = hole_of_bot(bot, before, other);
    }
    game.play(before.turn == Turn::both ? Step::blind(holes.south, holes.north)
                                        : Step::choice(before.chooser(), holes[before.chooser()]));
  }

  const auto played = std::span(game.log).subspan(known_steps);
  Value::List steps;
  for (const Step one : played) {
    steps.emplace_back(
        Value::Object{{"step", to_string(one)}, {"board", board_fields(game.state)}});
  }
  Value::List legal;
  for (const int hole : game.state.legal(person)) {
    if (game.state.to_choose(person)) legal.emplace_back(hole);
  }
  return Value::Object{
      {"moves", to_string(StepLine{position, game.log})},
      {"start", board_fields(before)},
      {"steps", std::move(steps)},
      {"frames", frames_of(before, played)},
      {"legal", std::move(legal)},
      {"result", game.state.over() ? Value(to_string(result_on_board(game.state))) : Value()},
      {"options", rule_options(before.rules)}};
}

}  // namespace congkak::arena

#include "arena/cli/play/terminal_game.hpp"

#include <fmt/format.h>

#include "arena/cli/console.hpp"
#include "arena/cli/play/narration.hpp"
#include "arena/cli/play/prompt.hpp"
#include "arena/common/errors.hpp"
#include "arena/common/stop.hpp"
#include "arena/reports/output/board_picture.hpp"

namespace congkak::arena {
namespace {

class TerminalGame {
 public:
  TerminalGame(const GameSetup& setup, Seat person, Player& bot, const std::string& bot_name,
               const std::stop_token& stop)
      : person_(person),
        bot_seat_(opponent(person)),
        bot_(bot),
        stop_(stop),
        prompt_(stop),
        now_{Referee(setup),
             replay(start_at(setup.rules, setup.opening.position), setup.opening.steps)} {
    names_[person_] = "You";
    names_[bot_seat_] = bot_name;
  }

  void play() {
    print(fmt::format("You are {}, against {}. Type 'help' for the rules.\n", to_string(person_),
                      names_[bot_seat_]));
    if (auto fault = bot_.prepare()) {
      PerSeat<std::optional<Reply>> replies;
      replies[bot_seat_] = std::move(*fault);
      now_.referee.accept(std::move(replies));
    } else {
      bot_.begin(now_.referee.start_for(bot_seat_));
    }
    while (!now_.referee.over()) {
      throw_if_stopped(stop_);
      if (!play_step()) {
        print("You left the game.\n");
        print_steps();
        return;
      }
    }
    conclude();
  }

 private:
  struct Snapshot {
    Referee referee;
    Game game;
  };

  /// Returns false if the person quits.
  bool play_step() {
    PerSeat<std::optional<Reply>> replies;
    PerSeat<int> holes;
    if (now_.referee.awaits(person_)) {
      print("\n" + draw_board(now_.game.state));
      const HumanChoice choice = prompt_.ask(now_.game.state, person_);
      if (choice.kind == HumanChoice::Kind::undo) undo();
      if (choice.kind != HumanChoice::Kind::hole) return choice.kind == HumanChoice::Kind::undo;
      earlier_.push_back(now_);
      replies[person_] = Answer{holes[person_] = choice.hole};
    }
    bool faulted = false;
    if (now_.referee.awaits(bot_seat_)) {
      flush_output();
      bot_.ask(now_.referee.request_for(bot_seat_), now_.referee.allowance_for(bot_seat_));
      const auto* answer = std::get_if<Answer>(&replies[bot_seat_].emplace(bot_.await()));
      faulted = answer == nullptr;
      if (!faulted) holes[bot_seat_] = answer->hole;
    }
    now_.referee.accept(std::move(replies));
    if (faulted) return true;
    const State& state = now_.game.state;
    const Step step = state.turn == Turn::both
                          ? Step::blind(holes.south, holes.north)
                          : Step::choice(state.chooser(), holes[state.chooser()]);
    print(narrate(state, step, names_));
    now_.game.play(step);
    return true;
  }

  void undo() {
    if (earlier_.empty()) {
      print("There is no choice of yours to take back.\n");
      return;
    }
    now_ = std::move(earlier_.back());
    earlier_.pop_back();
  }

  void conclude() {
    bot_.end(now_.referee.end_for(bot_seat_));
    const GameRecord record = now_.referee.take_record();
    const State& state = now_.game.state;
    if (const auto& fault = record.faults[bot_seat_]) {
      print(fmt::format("\nYou win: {} lost by a fault ({}): {}\n", names_[bot_seat_],
                        to_string(fault->reason), fault->detail));
      if (!fault->output.empty()) print(fmt::format("Its last output:\n{}\n", fault->output));
    } else {
      const auto leader = state.leader();
      const std::string_view verdict = !leader             ? "A draw"
                                       : leader == person_ ? "You win"
                                                           : "You lose";
      print(fmt::format("\n{}{}, {} to {}.\n", draw_board(state), verdict, state.home(person_),
                        state.home(bot_seat_)));
    }
    print_steps();
  }

  void print_steps() const {
    const std::string line =
        to_string(StepLine{now_.referee.setup().opening.position, now_.game.log});
    if (!line.empty()) print("Steps: " + line + "\n");
  }

  Seat person_;
  Seat bot_seat_;
  Player& bot_;
  std::stop_token stop_;
  PerSeat<std::string> names_;
  Prompt prompt_;
  Snapshot now_;
  std::vector<Snapshot> earlier_;  ///< Before each of the person's choices.
};

}  // namespace

void play_in_terminal(const GameSetup& setup, Seat person, Player& bot, const std::string& bot_name,
                      const std::stop_token& stop) {
  TerminalGame(setup, person, bot, bot_name, stop).play();
}

}  // namespace congkak::arena

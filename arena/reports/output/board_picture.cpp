#include "arena/reports/output/board_picture.hpp"

#include <fmt/format.h>

#include "arena/common/words.hpp"
#include "engine/rules/notation.hpp"

namespace congkak::arena {
namespace {

/// From left to right: north sows to the right along the top, south to the left along the bottom.
int hole_in_column(const State& state, Seat seat, int column) {
  return seat == Seat::north ? column + 1 : state.rules.holes - column;
}

std::string hole_labels(const State& state, Seat seat) {
  std::string line = "       ";
  for (int column = 0; column < state.rules.holes; ++column) {
    const int cell = state.cell_of(seat, hole_in_column(state, seat, column));
    line += fmt::format("{:>4} ", cell_name(state, cell));
  }
  line.back() = '\n';
  return line;
}

std::string hole_contents(const State& state, Seat seat) {
  std::string line = "       ";
  for (int column = 0; column < state.rules.holes; ++column) {
    const int hole = hole_in_column(state, seat, column);
    line += hole <= state.burnt[seat] ? "( xx)" : fmt::format("({:>3})", state.seeds(seat, hole));
  }
  return line + (seat == Seat::north ? " north\n" : "\n");
}

std::string whose_turn(const State& state) {
  if (state.over()) {
    const auto winner = state.leader();
    return winner ? fmt::format("The game is over: {} wins.", to_string(*winner))
                  : "The game is over: a draw.";
  }
  std::string text;
  if (state.rules.rounds > 1)
    text = fmt::format("Round {} of {}: ", state.round, state.rules.rounds);
  if (state.phase() == Phase::blind) return text + "both choose at once.";
  text += fmt::format("{} to choose", to_string(state.chooser()));
  if (state.phase() == Phase::race) {
    text +=
        fmt::format(", while {} holds {}, the next for {}", to_string(opponent(state.chooser())),
                    counted(state.hand.seeds, "seed"), cell_name(state, state.hand.next));
  }
  return text + ".";
}

}  // namespace

std::string draw_board(const State& state) {
  std::string picture = hole_labels(state, Seat::north) + hole_contents(state, Seat::north);
  picture += fmt::format(" [{:>3}] {:{}} [{:>3}]\n", state.home(Seat::south), "",
                         5 * state.rules.holes, state.home(Seat::north));
  picture += hole_contents(state, Seat::south).replace(1, 5, "south");
  picture += hole_labels(state, Seat::south);
  std::string turn = whose_turn(state);
  if (turn.front() >= 'a') turn.front() = static_cast<char>(turn.front() - 'a' + 'A');
  return picture + turn + "\n";
}

Value::Object board_fields(const State& state) {
  Value::Object fields;
  Value::List burnt;
  for (const Seat seat : kSeats) {
    Value::List row;
    for (int hole = 1; hole <= state.rules.holes; ++hole) {
      row.emplace_back(state.seeds(seat, hole));
      if (hole <= state.burnt[seat])
        burnt.emplace_back(cell_name(state, state.cell_of(seat, hole)));
    }
    fields.push_back({std::string(to_string(seat)), row});
  }
  fields.push_back({"homes", Value::List{state.home(Seat::south), state.home(Seat::north)}});
  fields.push_back({"turn", to_string(state.turn)});
  if (state.phase() == Phase::race) {
    Value::Object hand{{"seat", to_string(opponent(state.chooser()))},
                       {"seeds", state.hand.seeds},
                       {"next", cell_name(state, state.hand.next)}};
    if (state.rules.lap) hand.push_back({"lapped", state.hand.lapped});
    fields.push_back({"hand", hand});
  }
  if (state.round > 1 && !state.over()) {
    fields.push_back({"round", state.round});
    fields.push_back({"burnt", burnt});
  }
  return fields;
}

}  // namespace congkak::arena

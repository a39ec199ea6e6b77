// Takes the most seeds that one step can, and of equal steps one that earns another turn.

#include <algorithm>

#include "bots/common/arguments.hpp"
#include "bots/kit/bot.hpp"
#include "engine/search/position.hpp"

namespace {

using namespace congkak;

int worth(const State& next, Seat seat) {
  return 2 * search::lead(next, seat) + (next.to_choose(seat) ? 1 : 0);
}

/// At a blind choice, the sum over all of the opponent's holes.
int worth_of_hole(const State& state, Seat seat, int hole) {
  if (state.turn != Turn::both) return worth(search::after(state, hole), seat);
  int sum = 0;
  for (const int theirs : state.legal(opponent(seat))) {
    sum += worth(search::after(state, search::blind_step(seat, hole, theirs)), seat);
  }
  return sum;
}

class GreedyBot : public kit::Bot {
  kit::Choice choose(const protocol::Request& request, kit::Table& table) override {
    const State state = search::as_last_round(request.state);
    const auto holes = search::shuffled(state.legal(request.seat), table.random);
    std::array<int, kMaxHoles> worths{};
    std::ranges::transform(holes, worths.begin(),
                           [&](int hole) { return worth_of_hole(state, request.seat, hole); });
    const auto* best = std::max_element(worths.data(), worths.data() + holes.size);
    return {holes[static_cast<int>(best - worths.data())]};
  }
};

}  // namespace

int main(int argc, char** argv) {
  const auto status = bots::read_arguments(
      {argv, argv + argc}, "greedy", "A Congkak bot that takes the most seeds it can at once.");
  if (status) return *status;
  GreedyBot bot;
  return kit::run(bot, "greedy", protocol::kMostTables);
}

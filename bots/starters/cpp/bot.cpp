// A Congkak bot that looks three steps ahead. Make it yours by changing `choose`.

#include <algorithm>
#include <climits>
#include <string>
#include <vector>

#include <congkak/bot.hpp>

namespace {

using namespace congkak;

constexpr int kDepth = 3;

int lead(const State& state, Seat seat, int depth);

/// The lead that `hole` brings `seat`; in a blind choice, against the worst reply.
int hole_value(const State& state, Seat seat, int hole, int depth) {
  int worst = INT_MAX;
  for_each_step(state, [&](Step step) {
    if (step.hole(seat) != hole) return;
    State next = state;
    next.play(step);
    worst = std::min(worst, lead(next, seat, depth - 1));
  });
  return worst;
}

int lead(const State& state, Seat seat, int depth) {
  if (depth == 0 || state.over()) return state.home(seat) - state.home(opponent(seat));
  if (!state.to_choose(seat)) return -lead(state, opponent(seat), depth);
  int best = INT_MIN;
  for (const int hole : state.legal(seat)) {
    best = std::max(best, hole_value(state, seat, hole, depth));
  }
  return best;
}

class MyBot : public kit::Bot {
  /// kit::thinking_time(request) says how long this may take.
  kit::Choice choose(const protocol::Request& request, kit::Table& table) override {
    // A config's `options:` and `congkak tune` set options, for each game anew.
    const int depth = std::max(1, static_cast<int>(table.game.option("depth", kDepth)));
    int best = INT_MIN;
    std::vector<int> holes;
    for (const int hole : request.state.legal(request.seat)) {
      const int value = hole_value(request.state, request.seat, hole, depth);
      if (value > best) holes.clear();
      if (value >= best) holes.push_back(hole);
      best = std::max(best, value);
    }
    const int pick = table.random.below(static_cast<int>(holes.size()));
    return {holes[pick], "score=" + std::to_string(best)};
  }
};

}  // namespace

int main() {
  MyBot bot;
  return kit::run(bot, "starter");
}

// Looks as many steps ahead as its depth, time and nodes allow.

#include <algorithm>

#include "bots/common/arguments.hpp"
#include "bots/common/thinking.hpp"
#include "engine/search/alphabeta.hpp"

namespace {

using namespace congkak;

search::Weights weights_of(const protocol::GameStart& game) {
  const search::Weights usual = search::usual_weights(game.rules);
  return {.tempo = game.option("tempo", usual.tempo),
          .row = game.option("row", usual.row),
          .mobility = game.option("mobility", usual.mobility),
          .again = game.option("again", usual.again),
          .safe = game.option("safe", usual.safe),
          .initiative = game.option("initiative", usual.initiative)};
}

class AlphaBetaBot : public kit::Bot {
 public:
  explicit AlphaBetaBot(int depth) : depth_(depth) {}

  kit::Choice choose(const protocol::Request& request, kit::Table& table) override {
    search::Budget budget(bots::limits_of(request));
    search_.set_weights(weights_of(table.game));
    const double depth =
        std::clamp<double>(table.game.option("depth", depth_), 1, search::kMaxDepth);
    const search::Advice advice =
        search_.advise(request.state, request.seat, request.state.legal(request.seat),
                       table.game.goal, static_cast<int>(depth), budget, table.random);
    return bots::to_choice(advice, budget);
  }

 private:
  int depth_;
  search::AlphaBeta search_;
};

}  // namespace

int main(int argc, char** argv) {
  int depth = search::kMaxDepth;
  const auto status = bots::read_arguments(
      {argv, argv + argc}, "alphabeta", "A Congkak bot that searches with alpha-beta pruning.",
      {bots::number_flag("--depth", "look at most N steps ahead (default: as time allows)", depth,
                         1, search::kMaxDepth)});
  if (status) return *status;
  AlphaBetaBot bot(depth);
  return kit::run(bot, "alphabeta", protocol::kMostTables);
}

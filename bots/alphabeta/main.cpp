// Looks as many steps ahead as its depth, time and nodes allow.

#include "bots/common/arguments.hpp"
#include "bots/common/thinking.hpp"
#include "engine/search/alphabeta.hpp"

namespace {

using namespace congkak;

class AlphaBetaBot : public kit::Bot {
 public:
  explicit AlphaBetaBot(int depth) : depth_(depth) {}

  kit::Choice choose(const protocol::Request& request, kit::Table& table) override {
    search::Budget budget(bots::limits_of(request));
    const search::Advice advice =
        search_.advise(request.state, request.seat, request.state.legal(request.seat),
                       table.game.goal, depth_, budget, table.random);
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

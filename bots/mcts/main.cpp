// Monte Carlo tree search, as strong as its nodes and time allow.

#include <algorithm>
#include <limits>

#include "bots/common/arguments.hpp"
#include "bots/common/thinking.hpp"
#include "engine/search/monte_carlo.hpp"

namespace {

using namespace congkak;

class MonteCarloBot : public kit::Bot {
 public:
  explicit MonteCarloBot(int nodes) : nodes_(static_cast<std::uint64_t>(nodes)) {}

  kit::Choice choose(const protocol::Request& request, kit::Table& table) override {
    search::Limits limits = bots::limits_of(request);
    limits.nodes = std::min(limits.nodes, nodes_);
    search::Budget budget(limits);
    const search::Advice advice =
        search_.advise(request.state, request.seat, table.game.goal, budget, table.random);
    return bots::to_choice(advice, budget);
  }

 private:
  std::uint64_t nodes_;
  search::MonteCarlo search_;
};

}  // namespace

int main(int argc, char** argv) {
  constexpr int kMost = std::numeric_limits<int>::max();
  int nodes = kMost;
  const auto status = bots::read_arguments(
      {argv, argv + argc}, "mcts", "A Congkak bot that searches by random playouts.",
      {bots::number_flag("--nodes", "at most N playouts a choice (default: as time allows)", nodes,
                         1, kMost)});
  if (status) return *status;
  MonteCarloBot bot(nodes);
  return kit::run(bot, "mcts", protocol::kMostTables);
}

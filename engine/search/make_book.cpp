#include <algorithm>
#include <deque>
#include <unordered_set>

#include "engine/search/book.hpp"

namespace congkak::search {
namespace {

/// Breadth first, so that each position is met by its shortest line.
class BookMaker {
 public:
  BookMaker(const Rules& rules, const BookOptions& options)
      : options_(options), made_{Book(rules)} {
    for (const Seat seat : kSeats) visit({State(rules), seat, {}});
  }

  MadeBook make() {
    for (; !queue_.empty(); queue_.pop_front()) {
      Line& line = queue_.front();
      if (!line.state.to_choose(line.seat)) {
        for_each_step(line.state, [&](Step step) { follow(line, step); });
      } else if (const auto plan = plan_for(line)) {
        line.won = plan->value.lower > 1 - kTolerance;
        for_each_step(line.state, [&](Step step) {
          if (plan->holes[step.hole(line.seat) - 1] > 0) follow(line, step);
        });
      }
    }
    return made_;
  }

 private:
  struct Line {
    State state;
    Seat seat = Seat::south;  ///< Who follows the book.
    std::vector<Step> steps;
    bool won = false;  ///< Whether `seat` had a proved win at its last choice.
  };

  void visit(const Line& line) {
    if (line.state.over() || has_majority(line.state, line.state.total_seeds())) return;
    if (seen_.insert(line.seat == Seat::south ? line.state : mirrored(line.state)).second) {
      queue_.push_back(line);
    }
  }

  void follow(Line line, Step step) {
    const bool open = !line.won && line.state.phase() != Phase::turn;
    if (std::ssize(line.steps) >= std::max(options_.steps, open ? options_.opening_steps : 0))
      return;
    line.state.play(step);
    line.steps.push_back(step);
    visit(line);
  }

  std::optional<Plan> plan_for(const Line& line) {
    // Start with an empty cache, to measure what the proof would cost the bot.
    knowledge_.clear();
    Budget budget(Limits{options_.max_nodes});
    Solver solver(knowledge_, Goal::win, budget);
    auto plan = proved_plan(line.state, line.seat, solver);
    ++made_.positions;
    if (plan ? !plan->value.exact() : !solver.known(line.state, line.seat).exact()) {
      ++made_.unproved;
      plan.reset();
    }
    if (plan && (line.state.turn == Turn::both || budget.nodes() >= options_.min_nodes)) {
      made_.book.add({line.steps, line.seat, *plan});
    }
    if (options_.progress) options_.progress(made_.positions, made_.book.entries().size());
    return plan;
  }

  const BookOptions& options_;
  MadeBook made_;
  Knowledge knowledge_{std::size_t{64} << 20U};
  std::deque<Line> queue_;
  std::unordered_set<State, StateHash> seen_;
};

}  // namespace

MadeBook make_book(const Rules& rules, const BookOptions& options) {
  return BookMaker(rules, options).make();
}

}  // namespace congkak::search

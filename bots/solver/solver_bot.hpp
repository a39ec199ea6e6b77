#pragma once

#include <cstddef>
#include <optional>

#include "bots/kit/bot.hpp"
#include "engine/search/alphabeta.hpp"
#include "engine/search/book.hpp"

namespace congkak::bots {

/// Plays from its book, else what it can prove, else what a heuristic search advises.
class SolverBot : public kit::Bot {
 public:
  SolverBot(search::Book book, std::size_t memory_bytes);

  kit::Choice choose(const protocol::Request& request, kit::Table& table) override;

 private:
  struct Decision {
    int hole = 0;
    std::string_view source;  ///< book, proof, bounds or search
    search::Bounds value;     ///< What is proved, for the goal of the round.
  };
  struct SearchContext {
    State state;
    Seat seat;
    search::Budget& budget;
    Random& random;
  };

  Decision play_to_win(const SearchContext& context);
  Decision play_for_seeds(const SearchContext& context);
  Decision choose_blind_for_seeds(const SearchContext& context);
  search::Advice heuristic_search(const SearchContext& context, HoleSet candidates, Goal goal);

  search::Book book_;
  search::Knowledge knowledge_;
  search::AlphaBeta heuristic_;
};

}  // namespace congkak::bots

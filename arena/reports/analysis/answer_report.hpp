#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/games/referee/referee.hpp"
#include "arena/reports/analysis/judging.hpp"

namespace congkak::arena {

/// One position that was put to a bot, and what came of it.
struct AskedPosition {
  std::string bot;
  State state{Rules{}};
  Seat seat = Seat::south;
  Goal goal = Goal::win;
  int step = 0;         ///< Of the stored game that it is from, if any.
  int played_hole = 0;  ///< In that game; 0 at the step of a fault.
  /// The earlier steps of that game at which the bot now chose another hole.
  std::vector<int> differing_steps;
  std::string question;  ///< The protocol's lines.
  Reply reply;
  std::string errors;           ///< The bot's standard error.
  search::Judgement judgement;  ///< Unless the reply is a fault.
};

Value::Object answer_fields(const AskedPosition& asked);
std::string describe_answer(const AskedPosition& asked);

}  // namespace congkak::arena

#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

namespace congkak::test {

/// A way to play that needs no search, so that a test can play it by itself and through a bot.
struct Habit {
  int number = 0;

  /// Which of `choices` legal holes it takes, from 0, with so many seeds in its home.
  int pick(int home, int choices) const { return (number / 4 * home + number % 4) % choices; }

  std::string as_bot() const {
    return "#!/bin/sh\nnumber=" + std::to_string(number) + R"(
while read -r word fields; do
  [ "$word" = congkak ] && echo ready
  [ "$word" = go ] || continue
  for field in $fields; do
    case $field in id=*) id=$field ;; legal=*) legal=${field#*=} ;; homes=*) homes=${field#*=} ;; esac
  done
  IFS=,; set -- $legal; IFS=' '
  shift $(((number / 4 * ${homes%,*} + number % 4) % $#))
  echo "move $id hole=$1"
done
)";
  }
};

/// The first player's lead after a game of `holes=4,opening=sequential`. It is written from
/// docs/rules.md, and shares no code with the engine.
inline int lead_after_game(int seeds, Habit first, Habit second) {
  constexpr int kHome = 4;
  // The mover's holes and home, then the opponent's.
  std::array<int, 10> cells{seeds, seeds, seeds, seeds, 0, seeds, seeds, seeds, seeds, 0};
  int sign = 1;
  while (cells[kHome] + cells[9] < 8 * seeds) {
    std::vector<int> legal;
    for (int hole = 0; hole < kHome; ++hole) {
      if (cells[hole] > 0) legal.push_back(hole);
    }
    if (!legal.empty()) {
      int at =
          legal[(sign > 0 ? first : second).pick(cells[kHome], static_cast<int>(legal.size()))];
      do {
        for (int hand = std::exchange(cells[at], 0); hand > 0; --hand) ++cells[at = (at + 1) % 9];
      } while (at != kHome && cells[at] > 1);
      if (at == kHome) continue;
      if (at < kHome && cells[8 - at] > 0)
        cells[kHome] += std::exchange(cells[at], 0) + std::exchange(cells[8 - at], 0);
    }
    std::rotate(cells.begin(), cells.begin() + 5, cells.end());
    sign = -sign;
  }
  return sign * (cells[kHome] - cells[9]);
}

/// Wins less losses for `one`, over a game from each seat.
inline int balance_of_pair(int seeds, Habit one, Habit other) {
  const auto result = [](int lead) { return std::clamp(lead, -1, 1); };
  return result(lead_after_game(seeds, one, other)) - result(lead_after_game(seeds, other, one));
}

}  // namespace congkak::test

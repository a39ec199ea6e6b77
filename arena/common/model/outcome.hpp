#pragma once

#include <compare>
#include <cstdint>
#include <string_view>

#include "engine/rules/notation.hpp"

namespace congkak::arena {

using congkak::to_string;

/// The values of Result and Reason are stored in databases, so they must not be renumbered.
enum class Result : std::uint8_t { south, north, draw, none };
enum class Reason : std::uint8_t {
  finished,
  majority,
  startup,
  timeout,
  crash,
  illegal,
  flood,
  memory,
  processes,  ///< Over the limit on processes and threads.
  scratch,    ///< Over the limit on scratch space.
};
inline constexpr int kResultCount = 4;
inline constexpr int kReasonCount = 10;

std::string_view to_string(Result result);
std::string_view to_string(Reason reason);

constexpr bool is_fault(Reason reason) { return reason > Reason::majority; }
constexpr Result win_for(Seat seat) { return static_cast<Result>(seat); }

/// Which game of a tournament this is. Its seats, seeds and opening follow from the key.
struct GameKey {
  /// Indexes into the caller's list of bots; `first` is the one whose name sorts first, by bytes.
  int first = 0;
  int second = 0;
  int round = 0;            ///< From 1 in a Swiss or a knockout, else 0.
  std::int64_t number = 0;  ///< From 0. Games 2k and 2k+1 are a pair: one opening, seats swapped.

  constexpr Seat seat_of_first() const { return number % 2 == 0 ? Seat::south : Seat::north; }
  constexpr int bot_at(Seat seat) const { return seat == seat_of_first() ? first : second; }
  auto operator<=>(const GameKey&) const = default;
};

/// All of a game that ratings and pairings need.
struct Outcome {
  GameKey key;
  Result result = Result::none;
  Reason reason = Reason::finished;
  PerSeat<int> homes;
  std::uint64_t opening = 0;      ///< A hash of the assigned steps; 0 for the real start.
  std::uint64_t fingerprint = 0;  ///< A hash of all the steps.
  std::int64_t tournament = 0;    ///< Keeps pairs apart when several tournaments are rated as one.
};

}  // namespace congkak::arena

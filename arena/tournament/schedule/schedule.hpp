#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "arena/common/model/outcome.hpp"
#include "arena/common/model/tournament_spec.hpp"

namespace congkak::arena {

/// Says which game is next. Keys are computed as they are asked for, never listed in memory.
///
/// A tournament resumes by starting its schedule afresh: for each key that is stored already,
/// the caller hands the stored outcome to record() instead of playing. A schedule whose choices
/// depend on timing asks to be given all stored outcomes first instead (wants_history).
class Schedule {
 public:
  virtual ~Schedule() = default;

  /// The next game to start. Nothing means that outcomes must come first, or, when none are
  /// owed, that the tournament is over.
  virtual std::optional<GameKey> next() = 0;
  /// The outcome of a game from next(). They come in any order.
  virtual void record(const Outcome& outcome) = 0;

  /// Whether record() must get every stored outcome, in key order, before the first next().
  virtual bool wants_history() const { return false; }
  /// The games in all, stored ones included, as far as they can be foreseen.
  virtual std::optional<std::int64_t> planned() const = 0;
  /// A few words for the progress line, such as "round 3 of 7" or the LLR.
  virtual std::string status() const { return {}; }
  /// Once it is over: why, where that is not plain.
  virtual std::string conclusion() const { return {}; }
};

/// The stored outcome of a game, if there is one.
using OutcomeLookup = std::function<std::optional<Outcome>(const GameKey&)>;

/// The schedule that `spec` asks for among the bots with these names, in seeding order. It reads
/// the format's settings, not `spec.bots`. `spec.seed` is set.
std::unique_ptr<Schedule> make_schedule(const TournamentSpec& spec,
                                        const std::vector<std::string>& names);

}  // namespace congkak::arena

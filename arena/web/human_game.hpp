#pragma once

#include <atomic>
#include <string>
#include <vector>

#include "arena/common/arguments.hpp"
#include "arena/common/files.hpp"
#include "arena/reports/output/value.hpp"

namespace congkak::arena {

/// A person's games against the bundled bots. The server keeps no game: each request brings the
/// steps so far, and a bot's process lives for one answer.
class HumanGames {
 public:
  static constexpr int kMostThinking = 4;
  /// The steps of a longer game would not fit in an address.
  static constexpr int kMostRounds = 5;

  static constexpr const char* kSolver = "solver";

  explicit HumanGames(fs::path bots_folder) : folder_(std::move(bots_folder)) {}

  /// Those of the fixed list that are in the folder, weakest first.
  Value::List opponents(bool with_solver) const;

  /// Plays one step after `moves`: the person's `hole`, the bot's choice, or at a blind choice
  /// both. If the person is to choose and gives no hole, nothing is played. Throws InputError and
  /// HttpError.
  Value step(const Arguments& query);

 private:
  fs::path folder_;
  std::atomic<int> thinking_{0};
};

}  // namespace congkak::arena

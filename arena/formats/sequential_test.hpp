#pragma once

#include "arena/formats/schedule.hpp"
#include "arena/ratings/pairing.hpp"
#include "arena/ratings/sprt.hpp"

namespace congkak::arena {

/// Why a sequential test is over.
enum class SprtEnd : std::uint8_t {
  running,
  verdict,
  game_limit,
  nothing_new,  ///< The bots only repeat their games, or both fault in them.
  all_level,    ///< Every pair is tied, which is just as far from both hypotheses.
};

/// Where a sequential test stands for the first of its two bots.
struct SprtState {
  double llr = 0;
  SprtBounds bounds;
  Verdict verdict = Verdict::open;
  SprtEnd end = SprtEnd::running;
  /// The pairs counted so far. Counting goes in order, and ends at the verdict or at an incomplete
  /// pair.
  std::int64_t pairs = 0;
  Pairing pairing;  ///< Of those pairs alone. Games that were under way at the stop are not in it.
};

/// Throws InputError unless there are two names.
std::unique_ptr<Schedule> make_sequential_test(const Lineup& lineup);

SprtState sprt_state(const Lineup& lineup, const OutcomeLookup& lookup);

/// A sentence on how the test ended, without a full stop; empty while it runs.
std::string sprt_conclusion(const SprtState& state, const SprtSpec& test,
                            const std::vector<std::string>& names);

}  // namespace congkak::arena

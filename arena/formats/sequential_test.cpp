#include "arena/formats/sequential_test.hpp"

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/words.hpp"
#include "arena/formats/games.hpp"
#include "arena/ratings/pairing_counter.hpp"

namespace congkak::arena {
namespace {

/// The test gives up after this many pairs in a row that are repeats or have no result.
constexpr std::int64_t kSprtPatience = 20;
/// With bounds such as -5,5, a tie favours neither. The test gives up if this many pairs are all
/// tied.
constexpr std::int64_t kLevelPairsToGiveUp = 1000;
/// Outcomes are counted in order, so one slow game keeps all later ones in memory. This limits how
/// many.
constexpr std::int64_t kMostGamesAhead = 65'536;

class SequentialTest final : public Schedule {
 public:
  explicit SequentialTest(const Lineup& lineup)
      : names_(lineup.names),
        test_(lineup.format.sprt.value()),
        most_games_(lineup.format.games.value_or(kMostGamesPerPairing)),
        counter_({.bot = 0, .opponent = 1}, lineup.scoring),
        state_{.bounds = sprt_bounds(test_), .pairing = counter_.pairing()} {
    if (names_.size() != 2) {
      throw InputError(fmt::format("an SPRT compares two bots, not {}", names_.size()));
    }
    next_ = first_game(names_, 0, 1);
  }

  std::optional<GameKey> next() override {
    if (state_.end != SprtEnd::running || next_.number >= most_games_) return std::nullopt;
    if (next_.number >= 2 * state_.pairs + kMostGamesAhead) return std::nullopt;
    const GameKey key = next_;
    ++next_.number;
    return key;
  }

  // Short games end first, and are not a fair sample. So pairs are counted in the order of their
  // numbers.
  void record(const Outcome& outcome) override {
    waiting_.emplace(outcome.key.number, outcome);
    while (state_.end == SprtEnd::running && waiting_.contains(2 * state_.pairs) &&
           waiting_.contains(2 * state_.pairs + 1)) {
      counter_.add_pair(waiting_.extract(2 * state_.pairs).mapped(),
                        waiting_.extract(2 * state_.pairs + 1).mapped());
      ++state_.pairs;
      state_.pairing = counter_.pairing();
      state_.llr = log_likelihood_ratio(state_.pairing.counted, test_);
      state_.verdict = state_.bounds.verdict(state_.llr);
      state_.end = reason_to_end();
    }
  }

  std::optional<std::int64_t> planned() const override {
    if (state_.end != SprtEnd::running) return next_.number;
    return most_games_ < kMostGamesPerPairing ? std::optional(most_games_) : std::nullopt;
  }

  std::string status() const override {
    return fmt::format("LLR {:+.2f} ({:+.2f}, {:+.2f})", state_.llr, state_.bounds.lower,
                       state_.bounds.upper);
  }

  std::string conclusion() const override { return sprt_conclusion(state_, test_, names_); }

  const SprtState& state() const { return state_; }

 private:
  SprtEnd reason_to_end() const {
    if (state_.verdict != Verdict::open) return SprtEnd::verdict;
    if (counter_.novelty().is_exhausted(kSprtPatience)) return SprtEnd::nothing_new;
    const Evidence& counted = state_.pairing.counted;
    if (test_.elo0 == -test_.elo1 && counted.pairs[2] >= kLevelPairsToGiveUp &&
        counted.pairs[2] == counted.units()) {
      return SprtEnd::all_level;
    }
    return 2 * state_.pairs >= most_games_ ? SprtEnd::game_limit : SprtEnd::running;
  }

  std::vector<std::string> names_;
  SprtSpec test_;
  std::int64_t most_games_;
  PairingCounter counter_;
  SprtState state_;
  GameKey next_;
  std::map<std::int64_t, Outcome> waiting_;
};

}  // namespace

std::unique_ptr<Schedule> make_sequential_test(const Lineup& lineup) {
  return std::make_unique<SequentialTest>(lineup);
}

SprtState sprt_state(const Lineup& lineup, const OutcomeLookup& lookup) {
  SequentialTest test(lineup);
  while (const auto key = test.next()) {
    const auto outcome = lookup(*key);
    if (!outcome) break;
    test.record(*outcome);
  }
  return test.state();
}

std::string sprt_conclusion(const SprtState& state, const SprtSpec& test,
                            const std::vector<std::string>& names) {
  const std::string pairs = counted(state.pairs, "pair");
  const bool h1 = state.verdict == Verdict::h1;
  switch (state.end) {
    case SprtEnd::running: break;
    case SprtEnd::verdict:
      return fmt::format(
          "{} accepted after {}: {}'s lead over {} is nearer to {:+g} {} than to {:+g}",
          to_string(state.verdict), pairs, names[0], names[1], h1 ? test.elo1 : test.elo0,
          test.normalized ? "normalized Elo" : "Elo", h1 ? test.elo0 : test.elo1);
    case SprtEnd::game_limit:
      return fmt::format("the SPRT has no verdict at its limit of {}; allow more games to go on",
                         counted(2 * state.pairs, "game"));
    case SprtEnd::nothing_new:
      return fmt::format("the SPRT can learn nothing more after {}: {}", pairs,
                         state.pairing.undecided > state.pairing.repeats()
                             ? "both bots fault, which leaves their games without a result"
                             : "the bots repeat the same games; give them more openings, such as "
                               "random ones of 6 steps");
    case SprtEnd::all_level:
      return fmt::format(
          "the SPRT can learn nothing more after {}: every pair is tied, which is as far from "
          "{:+g} "
          "as from {:+g}; `scoring: seeds` may separate the bots",
          pairs, test.elo0, test.elo1);
  }
  return {};
}

}  // namespace congkak::arena

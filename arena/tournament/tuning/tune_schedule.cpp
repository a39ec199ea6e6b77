#include "arena/tournament/tuning/tune_schedule.hpp"

#include <fmt/format.h>

#include "arena/ratings/pairing_counter.hpp"

namespace congkak::arena {

BotOptions options_for(const std::vector<TuneParameter>& parameters,
                       const std::vector<double>& values) {
  BotOptions options;
  for (std::size_t i = 0; i < parameters.size(); ++i)
    options.emplace(parameters[i].name, fmt::to_string(usable_value(parameters[i], values[i])));
  return options;
}

TunePair tune_pair_of(const Outcome& one, const Outcome& other, Scoring scoring) {
  PairingCounter counter({.bot = 0, .opponent = 1}, scoring);
  counter.add_pair(one, other);
  TunePair pair{.number = one.key.number / 2,
                .faults = int{is_fault(one.reason)} + int{is_fault(other.reason)}};
  // Score the pair as a match would. If one game has no result, the pair counts for neither side.
  const auto& by_half_points = counter.pairing().played.pairs;
  for (int halves = 0; halves <= 4; ++halves) pair.lead += (halves - 2) * by_half_points[halves];
  return pair;
}

TuneSchedule::TuneSchedule(const StoredTune& tune, std::span<const TunePair> stored, Spsa spsa,
                           Scoring scoring)
    : parameters_(tune.parameters),
      scoring_(scoring),
      is_stored_(static_cast<std::size_t>(tune.planned)),
      spsa_(std::move(spsa)) {
  for (const TunePair& pair : stored) is_stored_.at(static_cast<std::size_t>(pair.number)) = true;
}

std::optional<GameKey> TuneSchedule::next() {
  for (; next_game_ < 2 * std::ssize(is_stored_); next_game_ += 2) {
    if (!is_stored_[static_cast<std::size_t>(next_game_ / 2)])
      return GameKey{.first = 0, .second = 1, .number = next_game_++};
  }
  return std::nullopt;
}

void TuneSchedule::record(const Outcome& outcome) {
  const auto partner = joiner_.join(outcome);
  if (!partner) return;
  spsa_.update(tune_pair_of(*partner, outcome, scoring_));
}

PerSeat<BotOptions> TuneSchedule::options_of(const GameKey& key) {
  const std::int64_t pair = key.number / 2;
  std::array<BotOptions, 2> sides;
  if (auto begun = begun_.extract(pair)) {
    sides = std::move(begun.mapped());
  } else {
    const auto values = spsa_.sides(pair);
    sides = {options_for(parameters_, values[0]), options_for(parameters_, values[1])};
    begun_.emplace(pair, sides);
  }
  return {std::move(sides[key.bot_at(Seat::south)]), std::move(sides[key.bot_at(Seat::north)])};
}

std::string TuneSchedule::status() const {
  constexpr std::size_t kMostShown = 3;
  const std::vector<double> values = spsa_.point().values;
  std::string text;
  for (std::size_t i = 0; i < std::min(kMostShown, values.size()); ++i)
    text += fmt::format("{}{}={:.4g}", i > 0 ? " " : "", parameters_[i].name, values[i]);
  return values.size() > kMostShown ? text + " ..." : text;
}

}  // namespace congkak::arena

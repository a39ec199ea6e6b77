#include "arena/tournament/tuning/tune_writer.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/moment.hpp"
#include "arena/common/words.hpp"
#include "arena/tournament/tuning/tune_schedule.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

constexpr std::int64_t kMostPairsLostToFaults = 20;

/// Empty if the game has none.
std::string fault_in_words(const GameRecord& game) {
  const auto& fault = game.faults.south ? game.faults.south : game.faults.north;
  if (!fault) return "";
  std::string text = fmt::format("{}: {}", to_string(fault->reason), fault->detail);
  if (trim(fault->output).empty()) return text;
  for (const auto line : split(trim(fault->output), "\n")) text.append("\n  | ").append(line);
  return text;
}

/// Allows a tiny difference, because `pow` may differ in its last bit from one machine to another.
bool is_same_point(const StoredTune& tune, const TunePoint& one, const TunePoint& other) {
  for (std::size_t i = 0; i < tune.parameters.size(); ++i) {
    const double off =
        std::abs(one.values[i] - other.values[i]) + std::abs(one.noise[i] - other.noise[i]);
    if (off > tune.parameters[i].c_end / 10'000) return false;
  }
  return one.pairs == other.pairs;
}

}  // namespace

std::vector<TunePoint> count_tune_pairs(Spsa& spsa, const StoredTune& tune,
                                        std::span<const TunePair> pairs) {
  std::vector<TunePoint> points;
  for (const TunePair& pair : pairs) {
    spsa.update(pair);
    if (spsa.pairs_counted() % tune.pairs_between_points() == 0 || &pair == &pairs.back())
      points.push_back(spsa.point());
  }
  return points;
}

std::optional<std::string> audit_tune(const Database& database, const StoredTune& tune) {
  const std::vector<TunePair> pairs = load_tune_pairs(database, tune);
  std::vector<bool> seen(
      static_cast<std::size_t>(std::clamp<std::int64_t>(tune.planned, 0, kMostTunePairs)));
  for (const TunePair& pair : pairs) {
    const auto place = static_cast<std::size_t>(pair.number);
    if (place >= seen.size() || seen[place] || std::abs(pair.lead) > 2)
      return fmt::format("its pair {} is impossible, or is stored twice", pair.number);
    seen[place] = true;
  }
  if (tune.finished.empty() == (std::ssize(pairs) == tune.planned))
    return fmt::format("it has {} of {} pairs, but is marked otherwise", pairs.size(),
                       tune.planned);

  Spsa spsa(tune.parameters, tune.planned, tune.seed);
  std::vector<TunePoint> points{spsa.point()};
  std::ranges::move(count_tune_pairs(spsa, tune, pairs), std::back_inserter(points));
  const auto same = [&](const auto& one, const auto& other) {
    return is_same_point(tune, one, other);
  };
  if (std::ranges::equal(points, load_tune_points(database, tune), same)) return std::nullopt;
  return "its values do not follow from its pairs";
}

TuneWriter::TuneWriter(const Database& database, StoredTune tune, Spsa spsa, Scoring scoring)
    : database_(database), tune_(std::move(tune)), spsa_(std::move(spsa)), scoring_(scoring) {}

void TuneWriter::store(std::span<const GameRecord> games) {
  std::vector<TunePair> pairs;
  for (const GameRecord& game : games) {
    if (tune_.first_fault.empty()) tune_.first_fault = fault_in_words(game);
    const auto partner = joiner_.join(game.outcome);
    if (!partner) continue;
    const TunePair& pair = pairs.emplace_back(tune_pair_of(*partner, game.outcome, scoring_));
    tune_.faults += pair.faults;
    lost_to_faults_ = pair.faults == 2 && pair.lead == 0 ? lost_to_faults_ + 1 : 0;
  }
  if (pairs.empty()) return;
  const std::vector<TunePoint> points = count_tune_pairs(spsa_, tune_, pairs);
  tune_.now = points.back();
  if (tune_.now.pairs == tune_.planned) tune_.finished = utc_text(unix_now());
  Transaction transaction(database_);
  store_tune_progress(database_, tune_, pairs, points);
  transaction.commit();
  if (lost_to_faults_ < kMostPairsLostToFaults) return;
  throw Failure(fmt::format(
      "{} cannot be tuned: it had a fault in every game of {} in a row. The first was {}",
      in_quotes(tune_.bot), counted(kMostPairsLostToFaults, "pair"), tune_.first_fault));
}

}  // namespace congkak::arena

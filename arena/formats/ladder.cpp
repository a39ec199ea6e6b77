#include "arena/formats/ladder.hpp"

#include <algorithm>

#include "arena/formats/format.hpp"
#include "arena/ratings/elo.hpp"

namespace congkak::arena {
namespace {

/// In a larger field, an opponent is the best of so many that are drawn at random.
constexpr int kOpponentsConsidered = 128;
/// The most that one choice of games may be expected to take, unless it is a single pair.
constexpr double kSecondsPerChoice = 1;
constexpr double kNewVersionsInformation = 1 / (kPriorDeviation * kPriorDeviation);
/// The running estimate of a strength never gets surer than this, so that it forgets its early
/// games, whose opponents were barely known.
constexpr double kMostInformation = 10;

}  // namespace

Ladder::Ladder(const Lineup& lineup)
    : wanted_(static_cast<std::int64_t>(lineup.format.setting("games").value())),
      quarter_(std::max<std::int64_t>(wanted_ / 4, 2)) {
  for (const std::string& name : lineup.names) {
    const int bot = static_cast<int>(versions_.size());
    add_version(name, std::ranges::count(lineup.format.references, lineup.shown_name(bot)) > 0);
    set_present(bot, true);
  }
}

void Ladder::add_version(const std::string& team, bool is_reference) {
  if (is_reference) references_.push_back(static_cast<int>(versions_.size()));
  Team& owner = teams_[team];
  const double strength = owner.version < 0 ? 0 : versions_[owner.version].fit.strength;
  names_.push_back(team);
  versions_.push_back(
      {.team = &owner, .is_reference = is_reference, .fit = {strength, kNewVersionsInformation}});
}

void Ladder::set_present(int bot, bool is_present) {
  Version& version = versions_[bot];
  version.has_left = !is_present;
  if (is_present) {
    version.team->version = bot;
    present_.push_back(bot);
  } else {
    std::erase(present_, bot);
  }
  for (const auto& [other, games] : version.games_against) {
    versions_[other].current_games += is_present ? games : -games;
    update_turn(other);
  }
}

void Ladder::join(int bot, const std::string& team, const Past& past) {
  if (bot == std::ssize(versions_)) {
    add_version(team, false);
    Version& version = versions_[bot];
    version.games = past.games;
    for (const auto& [other, games] : past.games_against) {
      Version& opponent = versions_[other];
      version.games_against[other] = opponent.games_against[bot] = games - games % 2;
      if (!opponent.has_left) version.current_games += games - games % 2;
      if (opponent.is_reference) version.reference_games += games - games % 2;
    }
  }
  set_present(bot, true);
  update_turn(bot);
}

void Ladder::leave(int bot) {
  set_present(bot, false);
  update_turn(bot);
}

void Ladder::resume(const StoredGames& stored) {
  std::vector<Pairing> pairings;
  stored.for_each_series([&](const GameKey& first, const Series& series) {
    pairings.push_back(series.pairing);
    const std::int64_t games = series.end + series.end % 2;
    count_games(first, games);
    // Queue the games that were handed out but never stored, as after a kill, and the void ones.
    for (GameKey key{first.first, first.second, 0, series.first_missing}; key.number < games;
         ++key.number) {
      if (!stored.game(key)) enqueue(queue_.end(), key, 1);
    }
  });
  const std::vector<RoughStrength> fit = rough_fit(static_cast<int>(versions_.size()), pairings);
  for (int bot = 0; bot < std::ssize(versions_); ++bot) {
    Version& version = versions_[bot];
    version.fit = fit[bot];
    version.games = std::max(version.games, stored.games_in_all(bot));
    update_turn(bot);
  }
}

void Ladder::count_games(const GameKey& key, std::int64_t games) {
  for (const auto& [bot, other] : {std::pair(key.first, key.second), {key.second, key.first}}) {
    Version& version = versions_[bot];
    version.games_against[other] += games;
    version.games += games;
    version.current_games += games;
    if (versions_[other].is_reference) version.reference_games += games;
  }
}

void Ladder::enqueue(std::deque<GameKey>::iterator place, GameKey first, std::int64_t games) {
  for (const int bot : {first.first, first.second}) versions_[bot].team->games_in_play += games;
  for (; games > 0; --games, ++first.number) place = queue_.insert(place, first) + 1;
}

/// Every version is owed `games` in all, and a quarter of that against the bots that are on the
/// ladder now.
std::int64_t Ladder::owed(const Version& version) const {
  return std::max(wanted_ - version.games, quarter_ - version.current_games);
}

/// A team's version is also owed a quarter against references, which hold the scale.
std::int64_t Ladder::owed_by_references(const Version& version) const {
  return version.is_reference || references_.empty() ? 0 : quarter_ - version.reference_games;
}

void Ladder::update_turn(int bot) {
  Version& version = versions_[bot];
  const std::optional<Turn> old = std::exchange(version.turn, std::nullopt);
  if (old) turns_.erase(*old);
  if (version.has_left || std::max(owed(version), owed_by_references(version)) <= 0) return;
  Team& team = *version.team;
  // A team saves up no time while it is owed nothing, or it would then have all the cores.
  if (!old) team.seconds = std::max(team.seconds, clock_);
  version.turn = {version.games > 0, team.games_in_play, team.seconds, version.games, bot};
  turns_.insert(*version.turn);
}

/// What more games against `other` are worth to `bot`. A close game tells most. An opponent that it
/// has often met is worth less. One that needs games too is worth more, unless it has already had
/// more than its share of the time.
double Ladder::worth_of(int bot, int other) const {
  const Version &own = versions_[bot], &opponent = versions_[other];
  const auto met = own.games_against.find(other);
  const double score = logistic(own.fit.strength - opponent.fit.strength);
  const double worth = (score * (1 - score) + 0.02) /
                       static_cast<double>(4 + (met == own.games_against.end() ? 0 : met->second));
  if (owed(opponent) <= 0) return worth;
  if (opponent.is_reference || own.pace == 0) return 2 * worth;
  const double games_ahead = std::max(0.0, opponent.team->seconds - own.team->seconds) / own.pace;
  return 2 * worth / (1 + games_ahead / 20);
}

int Ladder::choose_opponent(int bot) {
  const std::int64_t by_references = owed_by_references(versions_[bot]);
  const bool needs_reference = by_references > 0 && 4 * by_references >= owed(versions_[bot]);
  const std::vector<int>& field = needs_reference ? references_ : present_;
  const int size = static_cast<int>(field.size());
  int best = -1;
  double most = -1;
  for (int tried = 0; tried < std::min(size, kOpponentsConsidered) || best < 0; ++tried) {
    const int other = field[size <= kOpponentsConsidered ? tried : random_.below(size)];
    const double worth = other == bot ? -1 : worth_of(bot, other);
    if (worth > most) std::tie(most, best) = std::pair(worth, other);
  }
  return best;
}

void Ladder::choose_games() {
  const int bot = std::get<int>(*turns_.begin());
  const int other = choose_opponent(bot);
  const Version &own = versions_[bot], &opponent = versions_[other];
  const bool is_newcomer = own.games == 0;
  if (!is_newcomer) clock_ = std::max(clock_, own.team->seconds);

  // One pair until both bots' paces are known. Then a few, so that fewer processes are started.
  const auto affordable =
      static_cast<std::int64_t>(kSecondsPerChoice / std::max(2 * (own.pace + opponent.pace), 0.1));
  const std::int64_t needed = (std::max(owed(own), owed_by_references(own)) + 1) / 2;
  const std::int64_t games =
      2 * std::clamp<std::int64_t>(
              std::min({own.finished / 4, opponent.finished, needed, affordable}), 1, 5);

  GameKey key = first_game(names_, bot, other);
  key.number = own.games_against.contains(other) ? own.games_against.at(other) : 0;
  enqueue(is_newcomer ? queue_.begin() : queue_.end(), key, games);
  count_games(key, games);
  update_turn(bot);
  update_turn(other);
}

bool Ladder::owes_games() const {
  return !queue_.empty() || (!turns_.empty() && present_.size() >= 2);
}

bool Ladder::is_urgent() const {
  return !is_within_pair_ && present_.size() >= 2 && !turns_.empty() &&
         !std::get<bool>(*turns_.begin());
}

std::optional<GameKey> Ladder::next() {
  if (!owes_games()) return std::nullopt;
  if (queue_.empty() || is_urgent()) choose_games();
  const GameKey key = queue_.front();
  queue_.pop_front();
  is_within_pair_ = key.number % 2 == 0 && !queue_.empty() &&
                    queue_.front() == GameKey{key.first, key.second, 0, key.number + 1};
  return key;
}

/// Only the whole game is timed. The two bots share that time as their paces so far suggest.
void Ladder::charge(const GameKey& key, std::chrono::microseconds time) {
  constexpr double kLeastPace = 1e-6;
  const double seconds = std::chrono::duration<double>(time).count();
  Version &one = versions_[key.first], &other = versions_[key.second];
  const auto guess = [&](const Version& own, const Version& opponent) {
    return std::max(own.pace > 0 ? own.pace : seconds - opponent.pace, kLeastPace + seconds / 1000);
  };
  const double share = guess(one, other) / (guess(one, other) + guess(other, one));
  for (const auto& [version, own] :
       {std::pair(&one, share * seconds), {&other, (1 - share) * seconds}}) {
    version->pace = version->pace > 0 ? (version->pace + own) / 2 : own;
    version->team->seconds += own;
  }
}

void Ladder::record(const Outcome& outcome) {
  Version &south = versions_[outcome.key.bot_at(Seat::south)],
          &north = versions_[outcome.key.bot_at(Seat::north)];
  const double expected = logistic(south.fit.strength - north.fit.strength);
  const double surplus = outcome.result == Result::none ? 0
                                                        : (outcome.result == Result::south  ? 1
                                                           : outcome.result == Result::draw ? 0.5
                                                                                            : 0) -
                                                              expected;
  for (const auto& [version, own] : {std::pair(&south, surplus), {&north, -surplus}}) {
    RoughStrength& fit = version->fit;
    fit.information = std::min(fit.information + expected * (1 - expected), kMostInformation);
    fit.strength += std::clamp(own / fit.information, -1.0, 1.0);
    ++version->finished;
    --version->team->games_in_play;
    update_turn(version->team->version);
  }
}

Format ladder_format() {
  return {.name = "ladder",
          .pairings = Pairings::open,
          .is_hosted = true,
          .schedule = schedule_of<Ladder>};
}

}  // namespace congkak::arena

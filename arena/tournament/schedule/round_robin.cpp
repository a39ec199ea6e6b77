#include "arena/tournament/schedule/round_robin.hpp"

#include <algorithm>

#include "arena/tournament/schedule/games.hpp"

namespace congkak::arena {
namespace {

/// Pairings are ordered to save process starts: a tile of six bots (hosts) meets each later bot
/// (the visitor) in turn. A worker keeps its 8 most recently used processes, which is room for the
/// hosts and two visitors, so six pairings cost one start.
constexpr int kHostsPerTile = 6;

/// Each of the first `hosts` bots plays every bot after it, from `first_visitor` on.
class RoundRobin final : public Schedule {
 public:
  RoundRobin(const TournamentSpec& spec, const std::vector<std::string>& names, int hosts,
             int first_visitor)
      : names_(names),
        games_(spec.games.value_or(kDefaultGames)),
        bots_(static_cast<int>(names.size())),
        hosts_(first_visitor < bots_ ? std::min(hosts, bots_ - 1) : 0),
        first_visitor_(first_visitor),
        visitor_(first_visitor) {}

  std::optional<GameKey> next() override {
    if (tile_ >= hosts_) return std::nullopt;
    GameKey key = first_game(names_, host_, visitor_);
    key.number = number_;
    if (++number_ == games_) next_pairing();
    return key;
  }

  void record(const Outcome& /*outcome*/) override {}

  bool skip(const GameKey& /*first*/, const Series& series) override {
    if (series.first_missing == 0) return false;
    number_ = series.first_missing;
    if (number_ >= games_) next_pairing();
    return true;
  }

  std::optional<std::int64_t> planned() const override {
    std::int64_t pairings = 0;
    for (int host = 0; host < hosts_; ++host)
      pairings += bots_ - std::max(host + 1, first_visitor_);
    return pairings * games_;
  }

 private:
  void next_pairing() {
    number_ = 0;
    if (++host_ < std::min({tile_ + kHostsPerTile, hosts_, visitor_})) return;
    if (++visitor_ == bots_) {
      tile_ += kHostsPerTile;
      visitor_ = std::max(tile_ + 1, first_visitor_);
    }
    host_ = tile_;
  }

  std::vector<std::string> names_;
  std::int64_t games_;
  int bots_;
  int hosts_;
  int first_visitor_;
  int tile_ = 0;  ///< The first host of the tile.
  int host_ = 0;
  int visitor_;
  std::int64_t number_ = 0;
};

}  // namespace

std::unique_ptr<Schedule> make_round_robin(const TournamentSpec& spec,
                                           const std::vector<std::string>& names) {
  return std::make_unique<RoundRobin>(spec, names, static_cast<int>(names.size()), 1);
}

int count_hosts(const TournamentSpec& spec, const std::vector<std::string>& names) {
  if (spec.hosts.empty()) return 1;
  return static_cast<int>(std::ranges::count_if(
      names, [&](const std::string& name) { return std::ranges::count(spec.hosts, name) > 0; }));
}

std::unique_ptr<Schedule> make_gauntlet(const TournamentSpec& spec,
                                        const std::vector<std::string>& names) {
  const int hosts = count_hosts(spec, names);
  return std::make_unique<RoundRobin>(spec, names, hosts, hosts);
}

}  // namespace congkak::arena


#include <algorithm>

#include "arena/formats/format.hpp"
#include "arena/formats/games.hpp"

namespace congkak::arena {
namespace {

/// Pairings are ordered to save process starts: a tile of six bots (residents) meets each later bot
/// (the visitor) in turn. A court keeps its 8 most recently used processes, which is room for the
/// residents and two visitors, so six pairings cost one start.
constexpr int kResidentsPerTile = 6;

/// Each of the first `residents` bots plays every bot after it, from `first_visitor` on.
class RoundRobin final : public Schedule {
 public:
  RoundRobin(const Lineup& lineup, int residents, int first_visitor)
      : names_(lineup.names),
        games_(lineup.format.games_or_default()),
        bots_(static_cast<int>(lineup.names.size())),
        residents_(first_visitor < bots_ ? std::min(residents, bots_ - 1) : 0),
        first_visitor_(first_visitor),
        visitor_(first_visitor) {}

  std::optional<GameKey> next() override {
    if (tile_ >= residents_) return std::nullopt;
    GameKey key = first_game(names_, resident_, visitor_);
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
    for (int resident = 0; resident < residents_; ++resident)
      pairings += bots_ - std::max(resident + 1, first_visitor_);
    return pairings * games_;
  }

  bool meets(int one, int other) const override {
    return std::min(one, other) < residents_ && std::max(one, other) >= first_visitor_;
  }

 private:
  void next_pairing() {
    number_ = 0;
    if (++resident_ < std::min({tile_ + kResidentsPerTile, residents_, visitor_})) return;
    if (++visitor_ == bots_) {
      tile_ += kResidentsPerTile;
      visitor_ = std::max(tile_ + 1, first_visitor_);
    }
    resident_ = tile_;
  }

  std::vector<std::string> names_;
  std::int64_t games_;
  int bots_;
  int residents_;
  int first_visitor_;
  int tile_ = 0;  ///< The first resident of the tile.
  int resident_ = 0;
  int visitor_;
  std::int64_t number_ = 0;
};

std::unique_ptr<Schedule> make_round_robin(const Lineup& lineup) {
  return std::make_unique<RoundRobin>(lineup, static_cast<int>(lineup.names.size()), 1);
}

std::unique_ptr<Schedule> make_gauntlet(const Lineup& lineup) {
  const auto& references = lineup.format.references;
  const auto is_reference = [&](const std::string& name) {
    return std::ranges::count(references, name) > 0;
  };
  const int residents =
      references.empty() ? 1 : static_cast<int>(std::ranges::count_if(lineup.names, is_reference));
  return std::make_unique<RoundRobin>(lineup, residents, residents);
}

}  // namespace

Format round_robin_format() { return {.name = "round-robin", .schedule = make_round_robin}; }

Format gauntlet_format() {
  return {.name = "gauntlet", .plays_references = true, .schedule = make_gauntlet};
}

}  // namespace congkak::arena

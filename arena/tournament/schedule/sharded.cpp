#include "arena/tournament/schedule/sharded.hpp"

namespace congkak::arena {
namespace {

class ShardedSchedule : public Schedule {
 public:
  ShardedSchedule(const TournamentSpec& spec, const std::vector<std::string>& names)
      : whole_(make_schedule(spec, names)), shard_(spec.shard.value()), map_(shard_.count, names) {
    const std::int64_t pairs = spec.games.value_or(kDefaultGames) / 2;
    const std::size_t challengers = spec.format == Format::gauntlet ? 1 : names.size();
    for (std::size_t one = 0; one < challengers; ++one) {
      for (std::size_t other = one + 1; other < names.size(); ++other) {
        const GameKey start{.first = static_cast<int>(one), .second = static_cast<int>(other)};
        const int first_pair = (shard_.index + shard_.count - map_.shard_of(start)) % shard_.count;
        planned_ += 2 * ((pairs - first_pair + shard_.count - 1) / shard_.count);
      }
    }
  }

  std::optional<GameKey> next() override {
    auto key = whole_->next();
    while (key && map_.shard_of(*key) != shard_.index) {
      key = whole_->next();
    }
    return key;
  }
  void record(const Outcome& outcome) override { whole_->record(outcome); }
  std::optional<std::int64_t> planned() const override { return planned_; }

 private:
  std::unique_ptr<Schedule> whole_;
  Shard shard_;
  ShardMap map_;
  std::int64_t planned_ = 0;
};

}  // namespace

ShardMap::ShardMap(int count, const std::vector<std::string>& names) : count_(count) {
  offsets_.reserve(names.size());
  for (const auto& name : names) offsets_.push_back(Shard{1, count}.offset_of(name));
}

bool can_be_sharded(const TournamentSpec& spec) {
  return (spec.format == Format::round_robin || spec.format == Format::gauntlet) && !spec.sprt;
}

std::unique_ptr<Schedule> make_own_share(const TournamentSpec& spec,
                                         const std::vector<std::string>& names) {
  if (!spec.shard) return make_schedule(spec, names);
  return std::make_unique<ShardedSchedule>(spec, names);
}

}  // namespace congkak::arena

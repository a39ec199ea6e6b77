#include "arena/formats/sharded.hpp"

namespace congkak::arena {
namespace {

class ShardedSchedule : public Schedule {
 public:
  ShardedSchedule(const Lineup& lineup, Shard shard)
      : whole_(make_schedule(lineup)), shard_(shard), map_(shard.count, lineup.names) {
    const std::int64_t pairs = lineup.format.games_or_default() / 2;
    for (int one = 0; one < std::ssize(lineup.names); ++one) {
      for (int other = one + 1; other < std::ssize(lineup.names); ++other) {
        if (!whole_->meets(one, other)) continue;
        const GameKey start{.first = one, .second = other};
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

bool can_be_sharded(const FormatSpec& format) {
  return format_of(format).pairings == Pairings::fixed && !format.sprt;
}

std::unique_ptr<Schedule> make_own_share(const Lineup& lineup, const std::optional<Shard>& shard) {
  if (!shard) return make_schedule(lineup);
  return std::make_unique<ShardedSchedule>(lineup, *shard);
}

}  // namespace congkak::arena

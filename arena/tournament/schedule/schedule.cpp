#include "arena/tournament/schedule/schedule.hpp"

#include "arena/common/errors.hpp"
#include "arena/common/stop.hpp"
#include "arena/tournament/schedule/knockout.hpp"
#include "arena/tournament/schedule/ladder.hpp"
#include "arena/tournament/schedule/league.hpp"
#include "arena/tournament/schedule/round_robin.hpp"
#include "arena/tournament/schedule/sequential_test.hpp"
#include "arena/tournament/schedule/swiss.hpp"

namespace congkak::arena {

std::optional<GameKey> next_missing(Schedule& schedule, const StoredGames& stored,
                                    const std::stop_token& stop) {
  while (const auto key = schedule.next()) {
    throw_if_stopped(stop);
    const auto series = key->number == 0 ? stored.series(*key) : std::nullopt;
    if (series && schedule.skip(*key, *series)) continue;
    const auto outcome = stored.game(*key);
    if (!outcome) return key;
    schedule.record(*outcome);
  }
  return std::nullopt;
}

std::unique_ptr<Schedule> make_schedule(const TournamentSpec& spec,
                                        const std::vector<std::string>& names) {
  if (spec.sprt) return make_sequential_test(spec, names);
  switch (spec.format) {
    case Format::round_robin: return make_round_robin(spec, names);
    case Format::gauntlet: return make_gauntlet(spec, names);
    case Format::swiss: return make_swiss(spec, names);
    case Format::knockout: return make_knockout(spec, names);
    case Format::league:
      return spec.games_owed ? make_ladder(spec, names) : make_league(spec, names);
  }
  throw Failure("unknown tournament format");
}

}  // namespace congkak::arena

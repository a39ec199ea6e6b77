#include "arena/schedule/schedule.hpp"

#include "arena/base/errors.hpp"
#include "arena/schedule/knockout.hpp"
#include "arena/schedule/league.hpp"
#include "arena/schedule/round_robin.hpp"
#include "arena/schedule/sequential_test.hpp"
#include "arena/schedule/swiss.hpp"

namespace congkak::arena {

std::unique_ptr<Schedule> make_schedule(const TournamentSpec& spec,
                                        const std::vector<std::string>& names) {
  if (spec.sprt) return make_sequential_test(spec, names);
  switch (spec.format) {
    case Format::round_robin: return make_round_robin(spec, names);
    case Format::gauntlet: return make_gauntlet(spec, names);
    case Format::swiss: return make_swiss(spec, names);
    case Format::knockout: return make_knockout(spec, names);
    case Format::league: return make_league(spec, names);
  }
  throw Failure("unknown tournament format");
}

}  // namespace congkak::arena

#include "arena/reports/cases/cases.hpp"

#include <algorithm>
#include <set>

#include "arena/reports/cases/situations.hpp"
#include "arena/reports/output/board_picture.hpp"
#include "engine/rules/notation.hpp"
#include "engine/rules/random.hpp"

namespace congkak::arena {
namespace {

struct RuleCase {
  State before;
  Step step;
  WatchedStep watched;
};

/// Real games rarely have a very full hole, or an opening with few seeds left in the rows. To get
/// such cases, the seeds are dealt at random, in heaps of any size, with any share of them in the
/// homes.
State dealt_state(const Rules& rules, Random& random) {
  State state(rules);
  const int total = state.total_seeds();
  state.cells = {};
  const int in_holes = 1 + random.below(1 + random.below(total));
  const int at_home = total - in_holes;
  const int south_home = random.below(2) == 0 ? at_home / 2 : random.below(at_home + 1);
  state.cells[state.home_cell(Seat::south)] = static_cast<std::uint8_t>(south_home);
  state.cells[state.home_cell(Seat::north)] = static_cast<std::uint8_t>(at_home - south_home);
  const int largest_heap = 1 + random.below(in_holes);
  for (int left = in_holes; left > 0;) {
    const int heap = std::min(left, 1 + random.below(largest_heap));
    const Seat seat = kSeats[random.below(2)];
    state.cells[state.cell_of(seat, 1 + random.below(rules.holes))] +=
        static_cast<std::uint8_t>(heap);
    left -= heap;
  }
  state.turn = static_cast<Turn>(random.below(rules.opening == Opening::sequential ? 2 : 3));
  state.round = static_cast<std::uint8_t>(1 + random.below(rules.rounds));
  // Parsing the position applies the pass of a player whose row is empty.
  return parse_position(rules, to_full_position(state));
}

std::vector<std::vector<RuleCase>> find_cases(const Rules& rules, int count, std::uint64_t seed) {
  constexpr int kStepsFromAStart = 12;
  const int starts = 20'000 + 200 * count;
  Random random(seed);
  std::vector<std::vector<RuleCase>> cases(kSituationNames.size());
  std::set<std::string> taken;
  for (int start = 0; start < starts; ++start) {
    State state = start % 100 == 0 ? State(rules) : dealt_state(rules, random);
    for (int steps = 0; steps < kStepsFromAStart && !state.over(); ++steps) {
      const Step step = random.step(state);
      const WatchedStep watched = watch_step(state, step);
      // A step serves as a case for only one situation. The rarer situations are last, so they
      // choose first.
      for (std::size_t i = cases.size(); i-- > 0;) {
        if (watched.situations[i] && std::ssize(cases[i]) < count &&
            taken.insert(to_full_position(state) + to_string(step)).second)
          cases[i].push_back({state, step, watched});
      }
      state = watched.after;
    }
  }
  return cases;
}

}  // namespace

Sheet cases_sheet(const Rules& rules, int count, std::uint64_t seed, bool with_boards) {
  std::vector<Column> columns{
      {"situation"}, {"rules", Column::Look::hidden}, {"state"}, {"step"}, {"next"}};
  if (with_boards) columns.insert(columns.end(), {{"before"}, {"after"}});
  std::vector<Row> rows;
  auto cases = find_cases(rules, count, seed);
  for (std::size_t i = 0; i < cases.size(); ++i) {
    // Shortest sowing first, so that the first case that fails is the easiest to follow by hand.
    std::ranges::stable_sort(cases[i], {},
                             [](const RuleCase& one) { return one.watched.seeds_dropped; });
    for (const auto& [before, step, watched] : cases[i]) {
      rows.push_back({kSituationNames[i], to_string(rules), to_full_position(before),
                      to_string(step), to_full_position(watched.after)});
      if (with_boards)
        rows.back().insert(rows.back().end(), {board_fields(before), board_fields(watched.after)});
    }
  }
  return sheet_of(std::move(columns), std::move(rows));
}

}  // namespace congkak::arena

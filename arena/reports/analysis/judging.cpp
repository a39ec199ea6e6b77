#include "arena/reports/analysis/judging.hpp"

#include <array>
#include <atomic>
#include <future>

#include "arena/reports/analysis/solution_report.hpp"

namespace congkak::arena {

search::Judgement judge_choice(const State& state, Seat seat, int hole,
                               search::Knowledge& knowledge, const JudgeSettings& settings) {
  search::Budget budget({settings.nodes},
                        [&](std::uint64_t /*nodes*/) { return settings.stop.stop_requested(); });
  search::Solver solver(knowledge, settings.goal, budget);
  return search::judge(state, seat, hole, solver);
}

void in_parallel(std::size_t count, int threads, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  const auto take_turns = [&] {
    for (std::size_t i = next++; i < count; i = next++) work(i);
  };
  std::vector<std::future<void>> helpers;
  for (int i = 1; i < threads; ++i) helpers.push_back(std::async(std::launch::async, take_turns));
  take_turns();
  for (auto& helper : helpers) helper.get();
}

std::string_view to_string(search::Judgement::Kind kind) {
  constexpr std::array kVerdicts{"kept", "mistake", "free", "unknown"};
  return kVerdicts[static_cast<std::size_t>(kind)];
}

Value::Object judgement_fields(const search::Judgement& judgement, Goal goal) {
  const auto& [kind, before, after, better_hole] = judgement;
  Value::Object fields{{"verdict", to_string(kind)},
                       {"best_value", game_value(before)},
                       {"value", game_value(after)},
                       {"better_hole", better_hole == 0 ? Value() : Value(better_hole)}};
  if (goal == Goal::seeds)
    fields.push_back(
        {"seeds_lost", before && after ? game_value(seeds_lost(*before - *after)) : Value()});
  return fields;
}

}  // namespace congkak::arena

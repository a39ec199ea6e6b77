#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <stop_token>
#include <string_view>

#include "arena/reports/output/value.hpp"
#include "engine/search/judge.hpp"

namespace congkak::arena {

struct JudgeSettings {
  std::uint64_t nodes = 0;  ///< For each choice.
  int threads = 1;
  std::stop_token stop;
  Goal goal = Goal::win;
  /// A Reviewer shares these out among the choices of a game that need more than `nodes`.
  std::uint64_t spare_nodes = 0;
};

/// Thread-safe. Returns early if a stop is requested.
search::Judgement judge_choice(const State& state, Seat seat, int hole,
                               search::Knowledge& knowledge, const JudgeSettings& settings);

/// Calls `work` with each number below `count`, on `threads` threads including the caller's.
void in_parallel(std::size_t count, int threads, const std::function<void(std::size_t)>& work);

/// `kept`, `mistake`, `free` or `unknown`.
std::string_view to_string(search::Judgement::Kind kind);

/// Each seed that goes to the opponent instead lowers the lead by two.
inline double seeds_lost(double lead_lost) { return lead_lost / 2; }

/// `verdict`, `best_value`, `value` and `better_hole`; for Goal::seeds also `seeds_lost`.
Value::Object judgement_fields(const search::Judgement& judgement, Goal goal);

}  // namespace congkak::arena

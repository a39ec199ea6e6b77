#pragma once

#include <memory>

#include "arena/cli/common_options.hpp"
#include "engine/search/knowledge.hpp"

namespace congkak::arena {

/// `--memory` and `--threads`
Parameters solver_options();

/// By default, the solver may search this many positions to judge one choice.
inline constexpr std::int64_t kNodesForAChoice = 1'000'000;

/// `--goal`
std::optional<Goal> goal_from(const Arguments& arguments);

struct SolverResources {
  int threads = 1;
  std::unique_ptr<search::Knowledge> knowledge;
};

/// Throws Failure if the memory cannot be allocated.
/// If no search is longer than `nodes`, the default memory is only what such searches can use.
SolverResources solver_resources(const Arguments& arguments,
                                 std::optional<std::uint64_t> nodes = {});

/// Reads an option such as `512M`. `units` maps each suffix to its factor; a bare number has the
/// factor 1.
std::optional<double> quantity(const Arguments& arguments, const std::string& name,
                               const std::map<std::string, double>& units, double least,
                               double most, const std::string& expected);

}  // namespace congkak::arena

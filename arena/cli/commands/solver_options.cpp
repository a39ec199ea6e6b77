#include "arena/cli/commands/solver_options.hpp"

#include <unistd.h>

#include <algorithm>
#include <new>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/games/cores.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {

Parameters solver_options() {
  return {{"--memory", "SIZE",
           "Keep within this much: 512M, 4G, or a number of MiB (default: at most 1G)"},
          {"--threads", "N", "Search on this many (default: the usable cores)"}};
}

std::optional<Goal> goal_from(const Arguments& arguments) {
  const auto goal = arguments.one_of("--goal", {"win", "seeds"});
  return goal ? std::optional(static_cast<Goal>(*goal)) : std::nullopt;
}

std::optional<double> quantity(const Arguments& arguments, const std::string& name,
                               const std::map<std::string, double>& units, double least,
                               double most, const std::string& expected) {
  const auto given = arguments.text(name);
  if (!given) return std::nullopt;
  const std::string text = lowercase(*given);
  const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  const auto number = parse_number<double>(text.substr(0, digits));
  const auto unit = units.find(std::string(trim(text.substr(digits))));
  if (number && (digits == text.size() || unit != units.end())) {
    const double amount = *number * (digits == text.size() ? 1 : unit->second);
    if (amount >= least && amount <= most) return amount;
  }
  throw InputError(fmt::format("{}: {} is not {}", name, in_quotes(*given), expected));
}

SolverResources solver_resources(const Arguments& arguments, std::optional<std::uint64_t> nodes) {
  // Memory that is needed besides the solver's table, in MiB.
  constexpr int kProgram = 16;
  constexpr int kThread = 6;
  constexpr int kLeast = 32;
  const std::map<std::string, double> units{{"m", 1},    {"mb", 1},    {"mib", 1},
                                            {"g", 1024}, {"gb", 1024}, {"gib", 1024}};
  const auto machine =
      static_cast<int>(sysconf(_SC_PHYS_PAGES) / 1024 * sysconf(_SC_PAGESIZE) / 1024);
  const std::string expected =
      fmt::format("a size from {}M to this machine's {}M, such as 512M or 2G", kLeast, machine);
  const auto wanted = arguments.integer("--threads", 1, 1024).value_or(usable_core_count());
  // A search adds at most one entry for each node. This is room for those of a whole game.
  constexpr std::uint64_t kNodesPerMebibyte = 2000;
  const auto useful =
      nodes ? kLeast + wanted * (kThread + static_cast<std::int64_t>(std::min<std::uint64_t>(
                                               *nodes / kNodesPerMebibyte, 1024)))
            : INT32_MAX;
  const auto memory = static_cast<int>(
      quantity(arguments, "--memory", units, kLeast, machine, expected)
          .value_or(std::clamp(static_cast<int>(std::min<std::int64_t>(useful, machine / 2)),
                               kLeast, 1024)));

  const int threads = std::min(static_cast<int>(wanted), (memory - kProgram) * 3 / 4 / kThread);
  const auto table = static_cast<std::size_t>(memory - kProgram - threads * kThread);
  try {
    return {threads, std::make_unique<search::Knowledge>(table << 20U)};
  } catch (const std::bad_alloc&) {
    throw Failure(
        fmt::format("{} MiB of memory could not be had; give a smaller --memory", memory));
  }
}

}  // namespace congkak::arena

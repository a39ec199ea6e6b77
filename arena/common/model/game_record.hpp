#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "arena/common/model/outcome.hpp"
#include "engine/rules/step.hpp"

namespace congkak::arena {

struct Answer {
  int hole = 0;
  std::chrono::microseconds took{};
  std::string info;  ///< The fields of the last `info` before it, without `id`.
};

/// Why a bot lost without playing the game out.
struct Fault {
  Reason reason = Reason::crash;
  std::string detail;  ///< In plain words, for its author.
  std::string output;  ///< The tail of all that it printed.
  std::optional<int> exit_code;
  std::optional<int> signal;
};

struct GameRecord {
  Outcome outcome;
  std::vector<Step> log;          ///< From the start position, with passes.
  std::size_t opening_steps = 0;  ///< How many steps of `log` are the assigned opening.
  std::vector<Answer> answers;    ///< One for each later choice; south's first when blind.
  PerSeat<std::optional<Fault>> faults;
};

/// The hash in Outcome::opening and Outcome::fingerprint: 63 bits, and 0 for no steps.
std::uint64_t hash_steps(std::span<const Step> steps);

}  // namespace congkak::arena

#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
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
  /// The CPU time that it got for its last request, or on a clock for the game, and how long other
  /// work kept it from a core. Older releases did not measure them.
  std::optional<std::int64_t> cpu_ms;
  std::optional<std::int64_t> wait_ms;
};

/// Room in a transcript for the id that a game gets when it is stored.
struct TranscriptGap {
  std::string path;
  std::int64_t offset = 0;
};

struct GameRecord {
  Outcome outcome;
  std::vector<Step> log;          ///< With passes.
  std::size_t opening_steps = 0;  ///< How many steps of `log` are the assigned opening.
  std::vector<Answer> answers;    ///< One for each later choice; south's first when blind.
  PerSeat<std::optional<Fault>> faults;
  std::string position;  ///< Where `log` starts; empty for the start of a game.
  std::vector<TranscriptGap> transcript_gaps;
  std::string machine;               ///< Where it was played.
  std::chrono::microseconds took{};  ///< How long it kept a core of that machine. It is not stored.
};

/// The hash in Outcome::opening and Outcome::fingerprint: 63 bits, and 0 for the start of a game.
std::uint64_t hash_steps(std::string_view position, std::span<const Step> steps);

}  // namespace congkak::arena

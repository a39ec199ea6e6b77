#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "arena/processes/child.hpp"
#include "engine/protocol/messages.hpp"

/// From what a bot did to the likely cause, in words for its author.
namespace congkak::arena {

struct Diagnosis {
  std::string problem;
  std::string advice;
  /// The advice names the cause. Otherwise the bot may have misread what the arena sent.
  bool is_sure = false;
};

/// The answer that a bot owes.
struct Awaited {
  std::string word;     ///< `ready` or `move`.
  std::string example;  ///< A whole line that would do.
  std::int64_t allowed_ms = 0;
};

/// Diagnoses a line that the arena ignored, if it looks like an attempt at the answer.
std::optional<Diagnosis> diagnose_ignored(std::string_view line, const Awaited& awaited);
/// Diagnoses an answer that lacks its newline or went to standard error, if there is one.
std::optional<Diagnosis> diagnose_misdirected(std::string_view unfinished, std::string_view errors,
                                              const Awaited& awaited);
Diagnosis diagnose_slow(std::int64_t taken_ms, const Awaited& awaited);
/// The answer came only when the bot's input was closed.
Diagnosis diagnose_unflushed(const Awaited& awaited);
Diagnosis diagnose_silence(const Awaited& awaited);
Diagnosis diagnose_flood();
Diagnosis diagnose_closed_output();
Diagnosis diagnose_ending(const Ending& ending, std::string_view errors, const Launch& launch);

/// A `move` with an id other than the request's.
Diagnosis diagnose_id(const protocol::Line& move, std::uint64_t id);

/// The hole to ask a bot about, as its only legal one, when it has made an illegal move: each
/// way of miscounting gives another answer.
constexpr int probe_hole(const Rules& rules) { return rules.holes - (rules.holes > 4 ? 1 : 0); }

/// `probe_answer` is the bot's answer when only the probe hole was legal, if it gave one.
Diagnosis diagnose_hole(std::optional<std::string_view> hole, const protocol::Request& request,
                        std::optional<int> probe_answer);

}  // namespace congkak::arena

#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "arena/processes/child.hpp"

namespace congkak::arena {

enum class Stream : std::uint8_t { output, errors };

/// Called several times a second while a program runs. It may throw. It may also suspend the
/// program for a while, since the time that it takes is not counted as the program's.
using OnWait = std::function<void(Child&)>;

/// Runs a program with no input, and passes on all that it prints. It is stopped when it has had
/// `most_time`, with its Overtime.
Ending follow_to_end(const Launch& launch, std::optional<std::chrono::seconds> most_time,
                     const std::function<void(Stream, std::string_view)>& on_printed,
                     const OnWait& on_wait = {});

struct Captured {
  Ending ending;       ///< `stopped` if the time ran out.
  std::string output;  ///< Both streams; past 256 KiB, the start and the end.
};

/// Runs a program as follow_to_end() does, and keeps enough of its output to show to a person.
Captured run_to_end(const Launch& launch, std::chrono::seconds most_time,
                    const OnWait& on_wait = {});

}  // namespace congkak::arena

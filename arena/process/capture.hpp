#pragma once

#include <chrono>
#include <functional>
#include <string>

#include "arena/process/child.hpp"

namespace congkak::arena {

struct Captured {
  Ending ending;       ///< `stopped` if the time ran out.
  std::string output;  ///< Both streams; of a long output, the start and the end.
};

/// Runs a program with no input. `on_wait` is called several times a second, and may throw.
Captured run_to_end(const Launch& launch, std::chrono::seconds most_time,
                    const std::function<void()>& on_wait = {});

}  // namespace congkak::arena

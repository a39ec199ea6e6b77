#pragma once

#include <chrono>
#include <cstdint>
#include <stop_token>
#include <string>
#include <string_view>

#include "arena/processes/capture.hpp"
#include "arena/processes/sandbox/sandbox.hpp"

namespace congkak::arena {

struct BuildRun {
  Captured run;
  std::string hint;  ///< What the sandbox may have denied it, if it failed.

  bool succeeded() const { return run.ending.kind == Ending::Kind::exited && run.ending.code == 0; }
  bool timed_out() const { return run.ending.kind == Ending::Kind::stopped; }
};

/// Confines a build command so that it may write its `dir`. Throws InputError if it cannot be
/// started.
Launch confine_build(const Program& build, const Sandbox& sandbox, std::int64_t most_mebibytes);
BuildRun run_build(const Launch& launch, std::chrono::seconds most_time,
                   const std::stop_token& stop, const OnWait& on_wait = {});

/// A build in the sandbox cannot set the run bit, so that follows from a file's first bytes.
bool starts_as_a_program(std::string_view content);

}  // namespace congkak::arena

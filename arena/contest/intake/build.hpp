#pragma once

#include <chrono>
#include <stop_token>
#include <string>

#include "arena/common/errors.hpp"
#include "arena/processes/capture.hpp"
#include "arena/processes/sandbox/sandbox.hpp"

namespace congkak::arena {

/// Why an upload is refused, with the output that shows it.
class Refusal : public InputError {
 public:
  Refusal(const std::string& reason, std::string shown)
      : InputError(reason), details(std::move(shown)) {}

  std::string details;
};

/// Runs a build command in the sandbox, where it may write its `dir`. Returns what it printed.
/// Throws InputError if it fails.
std::string build_upload(const Program& build, const Sandbox& sandbox, std::int64_t most_mebibytes,
                         std::chrono::seconds most_time, const std::stop_token& stop,
                         const OnWait& on_wait);

}  // namespace congkak::arena

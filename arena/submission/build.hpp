#pragma once

#include <chrono>
#include <string>

#include "arena/base/errors.hpp"
#include "arena/sandbox/sandbox.hpp"

namespace congkak::arena {

/// An entry's fault, with the output that shows it.
class Refusal : public InputError {
 public:
  Refusal(const std::string& reason, std::string shown)
      : InputError(reason), details(std::move(shown)) {}

  std::string details;
};

/// Runs a build command in the sandbox, where it may write its `dir`. Throws InputError if it
/// fails.
void build_entry(const Program& build, const Sandbox& sandbox, std::int64_t most_mebibytes,
                 std::chrono::seconds most_time);

}  // namespace congkak::arena

#pragma once

#include <poll.h>
#include <unistd.h>

#include <array>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "arena/common/errors.hpp"
#include "arena/processes/capture.hpp"
#include "arena/processes/sandbox/denial_hint.hpp"
#include "arena/processes/sandbox/sandbox.hpp"
#include "tests/support/skip.hpp"
#include "tests/support/subprocess.hpp"

namespace congkak::arena {

using test::eventually;
using test::TempFolder;
using testing::HasSubstr;
using testing::Not;
using Kind = Ending::Kind;
using Words = std::vector<std::string>;

/// For tests that need Landlock and seccomp, and say so where the kernel lacks them.
class ConfinedTest : public testing::Test {
 protected:
  void SetUp() override {
    const Words lacking = Sandbox(SandboxMode::automatic, false, {}).warnings();
    if (!lacking.empty()) SKIP_FOR_LACK_OF("part of the sandbox: " + lacking.front());
  }

  TempFolder folder_;
};

inline Captured capture(const Launch& launch) {
  return run_to_end(launch, std::chrono::minutes(3));
}

/// The hint for a confined bot that has no folder of its own.
inline std::string hint_for(std::string_view output) {
  return denial_hint(output, {.dir = "/", .confinement = Confinement{}});
}

inline bool has_ended(const Child& child) {
  pollfd watched{.fd = child.ended_fd(), .events = POLLIN};
  return ::poll(&watched, 1, 0) > 0;
}

/// The next line of output, without its end; what there is of it if the output ends or stalls.
inline std::string line_from(const Child& child) {
  std::string line;
  pollfd watched{.fd = child.output_fd(), .events = POLLIN};
  for (char next = 0; ::poll(&watched, 1, 60'000) > 0 && ::read(watched.fd, &next, 1) == 1;) {
    if (next == '\n') break;
    line += next;
  }
  return line;
}

inline void say_to(const Child& child, std::string_view text) {
  ASSERT_EQ(::write(child.input_fd(), text.data(), text.size()), std::ssize(text));
}

/// The message of the InputError that `action` throws.
template <typename Action>
std::string refusal_of(const Action& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(not refused)";
}

}  // namespace congkak::arena

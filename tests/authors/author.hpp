#pragma once

#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/arena.hpp"

namespace congkak::test {

/// Someone who works on a bot, in a folder of their own.
class Author : public testing::Test, public Arena {
 protected:
  using Json = nlohmann::json;
  using Words = std::vector<std::string>;

  /// With these, no bot is ever late, however busy the machine is.
  static Words patiently(Words words) {
    words.insert(words.end(), {"--move-ms", "600000", "--startup-ms", "600000"});
    return words;
  }
  static constexpr const char* kPatience = "time: {move_ms: 600000, startup_ms: 600000}\n";

  Json json(Words words) const {
    words.insert(words.end(), {"--format", "json"});
    return Json::parse(ok(words));
  }

  /// Standard error, of a command that is to refuse its input.
  std::string refusal(const Words& words) const {
    const Finished finished = congkak(words);
    EXPECT_EQ(finished.status, 2) << finished.err;
    return finished.err;
  }
};

}  // namespace congkak::test

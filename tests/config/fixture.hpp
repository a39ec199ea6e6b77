#pragma once

#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "arena/common/errors.hpp"
#include "arena/config/config.hpp"
#include "tests/support/places.hpp"

namespace congkak::arena {

inline const std::string kTwoBots = "bots: [a, b]\n";

/// The message of the InputError that `action` throws.
template <typename Action>
std::string input_error(Action action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

struct Refusal {
  std::string text;
  int line;
  std::string cause;
};

class Config : public testing::Test {
 protected:
  TournamentSpec load(const std::string& text) const {
    return load_config(folder.write("cup.yaml", text));
  }

  void expect_refused(const std::vector<Refusal>& refusals) const {
    for (const Refusal& refusal : refusals) {
      const std::string place = folder / "cup.yaml:" + std::to_string(refusal.line) + ": ";
      EXPECT_THAT(input_error([&] { load(refusal.text); }),
                  testing::AllOf(testing::StartsWith(place), testing::HasSubstr(refusal.cause)))
          << refusal.text.substr(0, 300);
    }
  }

  test::TempFolder folder;
};

}  // namespace congkak::arena

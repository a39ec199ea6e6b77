#pragma once

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/arena.hpp"

namespace congkak::test {

using Json = nlohmann::json;
using testing::HasSubstr;
using testing::Not;

/// So long that no bot runs out of time on a busy machine.
inline const std::string kAmpleTime = "time: {move_ms: 60000, startup_ms: 60000}\n";
inline const std::string kRepeatsWarning = "counts once";

/// An arena with two bots that have no randomness: `low.sh` and `high.sh` always choose their
/// lowest and highest hole.
class Organiser : public testing::Test, public Arena {
 protected:
  Organiser() {
    for (const auto& [name, hole] :
         {std::pair("low.sh", "${legal%%,*}"), std::pair("high.sh", "${legal##*,}")}) {
      folder().write_executable(name, std::string(R"(#!/bin/sh
while read -r word fields; do
  for field in $fields; do
    case $field in
      id=*) id=$field ;;
      legal=*) legal=${field#*=} ;;
    esac
  done
  case $word in
    congkak) echo ready ;;
    go) echo "move $id hole=)") + hole + "\" ;;\n  esac\ndone\n");
    }
  }

  Json json(std::vector<std::string> arguments) const {
    arguments.insert(arguments.end(), {"--format", "json"});
    return Json::parse(ok(arguments));
  }

  /// Runs cup.yaml with these settings, and returns the standings.
  Json play(const std::string& yaml) const {
    configure(kAmpleTime + yaml);
    return json({"run", "cup.yaml"});
  }

  /// `bots:` with copies of the random bot, one for each letter.
  static std::string random_bots(std::string_view letters) {
    std::string yaml = "bots:\n";
    for (const char letter : letters) {
      yaml += "  - {name: " + std::string(1, letter) + ", command: congkak-bot-random}\n";
    }
    return yaml;
  }

  static Json row_of(const Json& standings, const std::string& bot) {
    for (const Json& row : standings) {
      if (row["bot"] == bot) return row;
    }
    throw std::out_of_range(bot + " is not in " + standings.dump());
  }
};

}  // namespace congkak::test

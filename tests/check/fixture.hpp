#pragma once

#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "tests/support/subprocess.hpp"

namespace congkak {

/// A bot in sh, which starts at once even on a busy machine. Each part is what it does on hearing
/// a message, with `$id`, `$legal`, its first hole `$hole`, and the whole `$line` at hand.
struct ShellBot {
  std::string greet = "echo ready";
  std::string go = "echo move id=$id hole=$hole";
  std::string end = ":";
  std::string other = ":";
  std::string quit = "exit";

  std::string script() const {
    return R"(#!/bin/sh
while read -r line; do
  for field in $line; do
    case $field in id=*) id=${field#*=};; legal=*) legal=${field#*=};; esac
  done
  hole=${legal%%,*}
  case $line in
    congkak*) )" +
           greet + ";;\n'go '*) " + go + ";;\nend*) " + end + ";;\nquit) " + quit +
           ";;\ngame*) ;;\n*) " + other + ";;\nesac\ndone\n";
  }
};

class BotCommand : public testing::Test {
 protected:
  /// Time is generous unless `options` set it.
  std::vector<std::string> command(const std::string& name, const std::string& bot,
                                   std::vector<std::string> options = {}) const {
    for (const char* time : {"--move-ms", "--startup-ms"}) {
      if (std::ranges::count(options, time) == 0) options.insert(options.end(), {time, "60000"});
    }
    options.insert(options.begin(), {test::product_program("congkak"), name, bot});
    return options;
  }

  std::string write(const ShellBot& bot) const {
    return folder.write_executable("bot", bot.script());
  }

  test::TempFolder folder;
};

}  // namespace congkak

#include "arena/contest/intake/error_places.hpp"

#include <gmock/gmock.h>

namespace congkak::arena {
namespace {

std::string places_in(const std::string& output) {
  std::string text;
  for (const ErrorPlace& place : error_places(output))
    text += place.file + "|" + std::to_string(place.line) + "|" + place.message + "\n";
  return text;
}

TEST(ErrorPlaces, AreFoundInWhatCompilersPrint) {
  EXPECT_EQ(
      places_in("In file included from bot.c:1:\n./my util.h:4:2: error: no type\n"
                "bot.c:7:1: warning: unused\nbot.c:9:3: fatal error: x.h: missing\n"
                "/usr/include/stdio.h:5:1: error: theirs\nmake: *** [Makefile:2: bot] Error 1"),
      "my util.h|4|error: no type\nbot.c|9|fatal error: x.h: missing\n");
  EXPECT_EQ(places_in("Bot.java:3: error: ';' expected"), "Bot.java|3|error: ';' expected\n");
  EXPECT_EQ(
      places_in("warning: unused\n --> src/main.rs:1:5\nerror[E0425]: no x\n --> src/main.rs:2:5"),
      "src/main.rs|2|error[E0425]: no x\n");
  EXPECT_EQ(places_in("CMake Error at CMakeLists.txt:3 (foo):\n  Unknown command"),
            "CMakeLists.txt|3|Unknown command\n");
  EXPECT_EQ(places_in("bot.yaml:2: unknown key"), "bot.yaml|2|unknown key\n");
}

TEST(ErrorPlaces, AreFoundInCrashesWithTheInnermostOwnCallFirst) {
  EXPECT_EQ(places_in("arena:  go id=1\nstderr: Traceback (most recent call last):\n"
                      "stderr:   File \"bot.py\", line 9, in <module>\nstderr:     main()\n"
                      "stderr:   File \"lib/search.py\", line 4, in best\nstderr:     choice([])\n"
                      "stderr:   File \"/usr/lib/python3/random.py\", line 3, in choice\n"
                      "a stray line\nstderr: IndexError: empty\n"),
            "lib/search.py|4|IndexError: empty\nbot.py|9|IndexError: empty\n");
  EXPECT_EQ(places_in("Exception in thread \"main\" java.lang.Error\n"
                      "\tat java.base/java.util.List.get(List.java:5)\n\tat Bot.main(Bot.java:12)"),
            "Bot.java|12|Exception in thread \"main\" java.lang.Error\n");
  EXPECT_EQ(places_in("file://bot.mjs:3\nf(\n^\n\nTypeError: no\n    at g (bot.mjs:8:1)\n"
                      "    at run (node:internal/main.js:2:1)"),
            "bot.mjs|3|TypeError: no\nbot.mjs|8|TypeError: no\n");
  EXPECT_EQ(places_in("thread 'main' panicked at src/main.rs:4:9:\nindex out of bounds"),
            "src/main.rs|4|index out of bounds\n");
  EXPECT_EQ(places_in("depth:3\nat 12:30 it began\n:1\n--> :2"), "");
}

}  // namespace
}  // namespace congkak::arena

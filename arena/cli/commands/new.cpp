#include <fmt/format.h>

#include "arena/cli/command.hpp"
#include "arena/cli/console.hpp"
#include "arena/common/place.hpp"
#include "arena/common/words.hpp"
#include "arena/contest/starters/starters.hpp"

namespace congkak::arena {
namespace {

int run_new(const Arguments& arguments) {
  const auto word = arguments.text("--lang");
  if (!word)
    throw InputError("--lang is missing; there are starters for " + listed(starter_languages()));
  const std::string language = at_place("--lang", [&] { return starter_language(*word); });
  const std::string& folder = arguments["DIR"];
  const auto names = write_starter(language, folder);
  note(
      fmt::format("Wrote {0} into {1}. Next:\n  congkak check {1}\n  congkak match {1} "
                  "congkak-bot-greedy",
                  listed(names), shell_quoted(folder)));
  return 0;
}

}  // namespace

Command new_command() {
  return {.name = "new",
          .topic = Topic::writing_bots,
          .summary = "Write a starter bot",
          .parameters = {{"DIR", "", "The folder for it; no file there is overwritten"},
                         {"--lang", "LANG", "One of " + listed(starter_languages())}},
          .footer = "Example: congkak new mybot --lang python",
          .run = run_new};
}

}  // namespace congkak::arena

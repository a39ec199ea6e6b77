#include "engine/search/book.hpp"

#include <fmt/format.h>

#include "arena/cli/common_options.hpp"
#include "arena/cli/console.hpp"
#include "arena/common/errors.hpp"
#include "arena/common/files.hpp"
#include "arena/common/words.hpp"

namespace congkak::arena {
namespace {

search::BookOptions book_options(const Arguments& arguments) {
  search::BookOptions options;
  options.steps = static_cast<int>(arguments.integer("--steps", 0, 12).value_or(options.steps));
  options.opening_steps = static_cast<int>(arguments.integer("--opening-steps", 0, 99).value_or(0));
  if (const auto nodes = arguments.integer("--min-nodes", 0, INT64_MAX)) {
    options.min_nodes = static_cast<std::uint64_t>(*nodes);
  }
  if (const auto nodes = arguments.integer("--nodes", 1, INT64_MAX)) {
    options.max_nodes = static_cast<std::uint64_t>(*nodes);
  }
  options.progress = [](std::size_t positions, std::size_t entries) {
    if (has_status_line()) show_status(fmt::format("{} solved, {} kept", positions, entries));
  };
  return options;
}

int run_book(const Arguments& arguments) {
  const Rules rules = rules_from(arguments);
  if (rules.rounds != 1) throw InputError("--rules: a book is for one round; leave rounds out");
  const auto output = arguments.text("--output");
  if (output && (output->empty() || fs::is_directory(*output))) {
    throw InputError("--output needs the name of a file");
  }
  const search::MadeBook made = search::make_book(rules, book_options(arguments));
  show_status("");
  if (output) {
    write_file(*output, made.book.text());
  } else {
    print(made.book.text());
  }
  note(fmt::format(
      "Kept {} of {}{}.", made.book.entries().size(),
      counted(static_cast<std::int64_t>(made.positions), "position"),
      made.unproved == 0 ? "" : fmt::format("; {} not proved within --nodes", made.unproved)));
  return 0;
}

}  // namespace

Command book_command() {
  const search::BookOptions defaults;
  return {
      .name = "book",
      .topic = Topic::engine,
      .summary = "Write an opening book for congkak-bot-solver",
      .parameters =
          rules_option() +
          Parameters{{"--steps", "N",
                      fmt::format("Look this far from the start (default: {})", defaults.steps)},
                     {"--opening-steps", "N",
                      "Follow blind choices and races this far, until the game is won"},
                     {"--min-nodes", "N",
                      fmt::format("Leave out what a smaller search proves (default: {})",
                                  defaults.min_nodes)},
                     {"--nodes", "N",
                      fmt::format("Give up on a position after this many (default: {})",
                                  defaults.max_nodes)},
                     {"--output", "FILE", "Write it here instead of to standard output"}},
      .footer =
          "Example: congkak book --rules langkawi --output langkawi.txt\n"
          "The bot reads it with: congkak-bot-solver --book langkawi.txt",
      .run = run_book};
}

}  // namespace congkak::arena

// The input is read as a config, a tune, a bot.yaml and an opening file.

#include "arena/config/config.hpp"

#include "arena/common/errors.hpp"
#include "arena/common/unicode.hpp"
#include "arena/config/bot_file.hpp"
#include "arena/config/openings.hpp"
#include "arena/config/tune_file.hpp"
#include "tests/fuzz/targets/fuzz.hpp"

namespace {

using namespace congkak::arena;
using congkak::fuzz::require;

const std::string kPath = "no-such-folder/input";

template <typename Reader>
void try_reader(Reader read) {
  try {
    read();
  } catch (const congkak::InputError& error) {
    const std::string_view message = error.what();
    require(printable(message) == message, "a message is safe for a terminal");
    require(message.starts_with(kPath + ":"), "a message names the file");
    require(!message.starts_with(kPath + ":0"), "lines count from 1");
  }
}

void check_spec(const TournamentSpec& spec) {
  require(!name_problem(spec.name) && is_utf8(spec.config.text), "the name and text can be stored");
  require(spec.format.games.value_or(2) % 2 == 0 && !spec.bots.empty(), "it can be played");
  for (const auto& bot : spec.bots) {
    require(bot.submitted || (!bot_name_problem(bot.name) && !bot.program.command.empty()),
            "a bot has a name and a command");
  }
}

}  // namespace

void congkak::fuzz::try_input(std::string_view input) {
  // A config can name a file to read, and this one should reach none of the machine's.
  if (input.find('/') != std::string_view::npos) return;
  try_reader([&] { check_spec(parse_config(input, kPath)); });
  try_reader(
      [&] { require(!parse_tune_file(input, kPath).parameters.empty(), "it has a parameter"); });
  try_reader([&] { require(!parse_bot_file(input, kPath).command.empty(), "it has a command"); });
  try_reader([&] { read_opening_lines(Source(kPath, input), {}); });
}

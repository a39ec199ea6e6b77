#include <fmt/format.h>

#include "arena/cli/commands/bot_argument.hpp"
#include "arena/cli/common_options.hpp"
#include "arena/cli/printing.hpp"
#include "arena/cli/setting_options.hpp"
#include "arena/cli/terminal_run.hpp"
#include "arena/config/bot_names.hpp"

namespace congkak::arena {
namespace {

constexpr std::int64_t kDefaultMatchGames = 100;

/// `which` is A or B, and `side` is `first` or `second`, as in the names of its options.
BotSpec match_bot(const Arguments& arguments, const std::string& which, const std::string& side,
                  const TournamentSpec& spec) {
  const std::string& text = arguments[which];
  BotSpec bot{.time = side_time_from(arguments, side, spec.conditions.time),
              .limits = spec.conditions.limits,
              .place = "bot " + which};
  if (text.starts_with('@')) {
    bot.submitted = parse_bot_version(text.substr(1));
    bot.name = bot.submitted->name;
    if (const auto problem = bot_name_problem(bot.name))
      throw InputError(bot.place + ": " + *problem);
  } else {
    FolderBot found = at_place(bot.place, [&] { return bot_of_argument(text); });
    bot.name = std::move(found.name);
    bot.program = std::move(found.program);
  }
  add_options(arguments, "--" + side + "-option", bot.program);
  return bot;
}

void give_distinct_names(std::vector<BotSpec>& bots) {
  if (bots[0].name != bots[1].name) return;
  if (!bots[0].submitted && !bots[1].submitted &&
      bots[0].program.command != bots[1].program.command) {
    for (BotSpec& bot : bots) bot.name.clear();
    name_by_commands(bots);
  }
  if (bots[0].program.options != bots[1].program.options) name_by_options(bots);
  if (bots[0].name == bots[1].name && bots[0].time != bots[1].time) {
    for (BotSpec& bot : bots) {
      const std::string name = bot.name + " " + to_string(bot.time);
      if (!bot_name_problem(name)) bot.name = name;
    }
  }
  if (bots[0].name != bots[1].name) return;
  const auto version = bots[1].submitted ? bots[1].submitted->version : std::nullopt;
  bots[1].name += version ? fmt::format(" v{}", *version) : " #2";
}

TournamentSpec match_spec(const Arguments& arguments) {
  TournamentSpec spec{{.name = "match", .conditions = {.rules = rules_from(arguments)}}};
  apply_setting_options(arguments, spec);
  if (!spec.format.games && !spec.format.sprt) spec.format.games = kDefaultMatchGames;
  spec.bots = {match_bot(arguments, "A", "first", spec), match_bot(arguments, "B", "second", spec)};
  give_distinct_names(spec.bots);
  return spec;
}

int run_match(const Arguments& arguments) {
  const OutputFormat format = output_format(arguments);
  const bool named = arguments.has("--name");
  const TournamentSpec spec = match_spec(arguments);
  const std::string path = database_path(arguments);
  const RunResult result = run_in_terminal(spec, {named ? path : "", path});
  print_match(*result.database, result.tournament, format);
  print_faults(*result.database, result.tournament, named);
  return conclude_run(result);
}

}  // namespace

Command match_command() {
  return {
      .name = "match",
      .topic = Topic::playing,
      .summary = "Play two bots against each other, with no config",
      .parameters =
          Parameters{
              {"A", "",
               "A command, a folder with a bot.yaml, FOLDER@GIT-REVISION, or a submitted @NAME"},
              {"B", "", "Its opponent"},
              {.name = "--first-option",
               .value = "NAME=VALUE",
               .help = "An option for A, sent in every game; may be repeated",
               .repeated = true},
              {.name = "--second-option",
               .value = "NAME=VALUE",
               .help = "The same for B",
               .repeated = true},
              {"--games", "N", "An even number (default: 100; with --sprt, no limit)"},
              {"--openings", "O", "start (default), random:4, balanced:6 or a file"},
              {"--scoring", "S", "games (default) or seeds"},
              {"--adjudicate", "HOW", "none (default) or majority"},
              {"--seed", "S", "Any text; makes the match repeatable"},
              {"--sprt", "ELO0,ELO1", "Play until A is shown to lead by ELO1, or only by ELO0"},
              {"--alpha", "P", "The test's chance of a false H1 (default: 0.05)"},
              {"--beta", "P", "The test's chance of a false H0 (default: 0.05)"},
              {"--sprt-model", "M", "The Elo of the bounds: logistic (default) or normalized"},
              {"--memory-mb", "N", "Each bot's memory limit (default: 1024)"},
              {"--restart", "", "A new process for each game"},
              {"--freeze", "", "Suspend the bots between requests"}} +
          settings_option() + rules_option() + time_options() + side_time_options("first", "A") +
          side_time_options("second", "B") + playing_options() + database_options() +
          format_option(),
      .footer =
          "The games are stored only with --name.\n"
          "Examples: congkak match \"python3 mine.py\" congkak-bot-greedy --games 200\n"
          "          congkak match mybot mybot@HEAD~1 --settings settings.yaml",
      .run = run_match};
}

}  // namespace congkak::arena

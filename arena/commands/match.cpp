#include <cmath>

#include <fmt/core.h>

#include "arena/cli/common_options.hpp"
#include "arena/config/bot_file.hpp"
#include "arena/config/bot_names.hpp"
#include "arena/config/config.hpp"
#include "arena/report/printing.hpp"
#include "arena/tournament/run.hpp"

namespace congkak::arena {
namespace {

constexpr std::int64_t kDefaultMatchGames = 100;

BotSpec match_bot(const Arguments& arguments, const std::string& which) {
  const std::string& text = arguments[which];
  BotSpec bot{.time = time_from(arguments), .place = "bot " + which};
  if (text.starts_with('@')) {
    bot.submitted = parse_bot_version(text.substr(1));
    bot.name = bot.submitted->name;
    if (const auto problem = bot_name_problem(bot.name))
      throw InputError(bot.place + ": " + *problem);
  } else {
    bot.program = at_place(bot.place, [&] { return program_from_argument(text); });
    bot.name = at_place(bot.place, [&] { return name_from_argument(text); });
  }
  bot.limits.memory_mb =
      arguments.integer("--memory-mb", 1, 1 << 24).value_or(bot.limits.memory_mb);
  return bot;
}

void tell_apart(std::vector<BotSpec>& bots) {
  if (bots[0].name != bots[1].name) return;
  if (!bots[0].submitted && !bots[1].submitted &&
      bots[0].program.command != bots[1].program.command) {
    for (BotSpec& bot : bots) bot.name.clear();
    name_by_commands(bots);
  }
  if (bots[0].name != bots[1].name) return;
  const auto version = bots[1].submitted ? bots[1].submitted->version : std::nullopt;
  bots[1].name += version ? fmt::format(" v{}", *version) : " #2";
}

std::optional<SprtSpec> sprt_from(const Arguments& arguments) {
  if (!arguments.has("--sprt")) {
    for (const std::string option : {"--alpha", "--beta", "--sprt-model"}) {
      if (arguments.has(option)) throw InputError(option + " needs --sprt");
    }
    return std::nullopt;
  }
  std::vector<double> bounds;
  for (auto text : split(arguments["--sprt"], ",")) {
    if (text.starts_with('+')) text.remove_prefix(1);
    bounds.push_back(parse_number<double>(text).value_or(NAN));
  }
  constexpr double kMostElo = 2000;
  if (bounds.size() != 2 ||
      !(-kMostElo <= bounds[0] && bounds[0] < bounds[1] && bounds[1] <= kMostElo)) {
    throw InputError(
        fmt::format("--sprt takes two Elo differences within +/-{}, the lower first, as in "
                    "0,10; not {}",
                    kMostElo, in_quotes(arguments["--sprt"])));
  }
  SprtSpec test{bounds[0], bounds[1]};
  test.alpha = arguments.real("--alpha", 1e-9, 0.49).value_or(test.alpha);
  test.beta = arguments.real("--beta", 1e-9, 0.49).value_or(test.beta);
  test.normalized = arguments.one_of("--sprt-model", {"logistic", "normalized"}) == 1;
  return test;
}

TournamentSpec match_spec(const Arguments& arguments) {
  TournamentSpec spec{.name = "match", .rules = rules_from(arguments)};
  spec.time = time_from(arguments);
  spec.sprt = sprt_from(arguments);
  spec.games = arguments.integer("--games", 2, kMostGamesPerPairing);
  if (spec.games.value_or(0) % 2 != 0) {
    throw InputError(fmt::format(
        "--games must be even, since each bot plays half from each seat; try {}", *spec.games + 1));
  }
  if (!spec.games && !spec.sprt) spec.games = kDefaultMatchGames;
  spec.scoring =
      static_cast<Scoring>(arguments.one_of("--scoring", {"games", "seeds"}).value_or(0));
  spec.adjudicate =
      static_cast<Adjudication>(arguments.one_of("--adjudicate", {"none", "majority"}).value_or(0));
  if (spec.adjudicate == Adjudication::majority &&
      (spec.rules.rounds > 1 || spec.scoring == Scoring::seeds)) {
    throw InputError("--adjudicate majority needs rounds=1 and --scoring games");
  }
  if (const auto openings = arguments.text("--openings")) {
    spec.openings = parse_openings_argument(*openings, spec.rules);
  }
  spec.seed = arguments.text("--seed");
  if (spec.seed && spec.seed->empty()) throw InputError("--seed cannot be empty");
  spec.restart = arguments.has("--restart");
  if (arguments.has("--freeze")) spec.freeze = true;
  apply_playing_options(arguments, spec);
  spec.bots = {match_bot(arguments, "A"), match_bot(arguments, "B")};
  tell_apart(spec.bots);
  return spec;
}

int run_match(const Arguments& arguments) {
  const OutputFormat format = output_format(arguments);
  const bool named = arguments.has("--name");
  const TournamentSpec spec = match_spec(arguments);
  const std::string path = database_path(arguments);
  const RunResult result = run_tournament(spec, {named ? path : "", path});
  print_match(*result.database, result.tournament, format);
  print_faults(*result.database, result.tournament, named);
  return conclude_run(result);
}

}  // namespace

Command match_command() {
  return {.name = "match",
          .topic = Topic::playing,
          .summary = "Play two bots against each other, with no config",
          .parameters =
              Parameters{
                  {"A", "", "A command, a folder with a bot.yaml, or a submitted @NAME"},
                  {"B", "", "Its opponent"},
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
              rules_option() + time_options() + playing_options() + database_options() +
              format_option(),
          .footer =
              "The games are stored only with --name.\n"
              "Example: congkak match \"python3 mine.py\" congkak-bot-greedy --games 200",
          .run = run_match};
}

}  // namespace congkak::arena

#include "arena/cli/commands/bot_argument.hpp"
#include "arena/cli/commands/lone_bot.hpp"
#include "arena/cli/play/terminal_game.hpp"
#include "arena/cli/setting_options.hpp"
#include "arena/cli/signals.hpp"
#include "arena/common/hash.hpp"
#include "arena/games/process_player.hpp"

namespace congkak::arena {
namespace {

int run_play(const Arguments& arguments) {
  const Seat person{
      static_cast<std::uint8_t>(arguments.one_of("--seat", {"south", "north"}).value_or(0))};
  const RunSpec settings = settings_from(arguments);
  Bot bot{.name = bot_of_argument(arguments["CMD"]).name, .time = settings.conditions.time};
  const auto [opening, state] = position_from(arguments);
  GameSetup setup{.rules = state.rules, .opening = opening, .time = {bot.time, bot.time}};
  const std::string seed = arguments.text("--seed").value_or(random_seed());
  setup.seeds[opponent(person)] = static_cast<std::uint32_t>(hash_fields({seed}) >> 33);
  bot.launch = launch_of_lone_bot(arguments["CMD"], settings, arguments);
  const std::stop_token stop = stop_on_signals();
  Poller poller(stop);
  ProcessPlayer player(bot, poller, {.transcript = arguments.text("--transcript").value_or("")});
  play_in_terminal(setup, person, player, bot.name, stop);
  player.send_quit();
  player.await_exit(Clock::now() + std::chrono::seconds(1));
  return 0;
}

}  // namespace

Command play_command() {
  return {.name = "play",
          .topic = Topic::writing_bots,
          .summary = "Play against a bot in the terminal",
          .parameters =
              lone_bot_parameters() + bot_option() + position_options() +
              Parameters{{"--seat", "SEAT", "Yours: south (default) or north"},
                         {"--seed", "S", "Makes the bot's random choices repeat"},
                         {"--transcript", "FILE", "Append all that is said to and by the bot"}},
          .footer =
              "Only the bot is timed, and the game is not stored.\n"
              "Example: congkak play congkak-bot-greedy",
          .run = run_play};
}

}  // namespace congkak::arena

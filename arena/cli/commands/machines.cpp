#include "arena/config/machines.hpp"

#include <unistd.h>

#include "arena/cli/commands/all_commands.hpp"
#include "arena/cli/common_options.hpp"
#include "arena/cli/console.hpp"
#include "arena/cli/signals.hpp"
#include "arena/common/errors.hpp"
#include "arena/machines/remote/probe.hpp"
#include "arena/machines/worker/work.hpp"

namespace congkak::arena {
namespace {

int run_machines(const Arguments& arguments) {
  const OutputFormat format = output_format(arguments);
  if (arguments.has("--config") == arguments.has("--machines"))
    throw InputError("name the machines with either --config FILE or --machines FILE");
  const RunOptions run =
      machines_of_config(arguments[arguments.has("--config") ? "--config" : "--machines"]);
  std::vector<Row> rows;
  bool can_all_play = true;
  for (const MachineProbe& probe : probe_machines(
           run.machines, run.sandbox, [](const std::string& news) { note(news); },
           stop_on_signals())) {
    const auto& facts = probe.facts;
    rows.push_back({probe.name, facts ? Value(facts->cores) : Value(),
                    facts ? Value(rounded(facts->speed, 1)) : Value(),
                    facts ? list_of(facts->protections) : Value(),
                    probe.problem.empty() ? Value() : probe.problem});
    can_all_play = can_all_play && probe.problem.empty();
  }
  print_sheet(
      sheet_of({{"machine"}, {"cores"}, {"speed", Column::Look::tenths}, {"sandbox"}, {"problem"}},
               std::move(rows)),
      format);
  return can_all_play ? 0 : 1;
}

int run_work(const Arguments& /*arguments*/) {
  if (::isatty(STDIN_FILENO) == 1)
    throw InputError(
        "a worker is started by the arena, without a terminal; list it under `machines:` in a "
        "config");
  work_for_arena(signals_received, stop_on_signals());
  return 0;
}

}  // namespace

Command machines_command() {
  return {.name = "machines",
          .topic = Topic::playing,
          .summary = "Start one worker of each of a config's machines, and say whether it can play",
          .parameters =
              Parameters{{"--config", "FILE", "A tournament's, contest's or tune's YAML file"},
                         {"--machines", "FILE", "A file that only lists machines"}} +
              format_option(),
          .footer =
              "Speed is in millions of positions a second on one core. The exit status is 1 if a "
              "machine cannot play.",
          .run = run_machines};
}

Command work_command() {
  return {.name = "work",
          .topic = Topic::playing,
          .summary = "Be a worker: play the games that arrive on standard input",
          .footer = "The arena starts it through ssh, Slurm or a command under `machines:`.",
          .run = run_work};
}

}  // namespace congkak::arena

#include "arena/web/hosting/host.hpp"

#include <fmt/format.h>

#include "arena/cli/commands/all_commands.hpp"
#include "arena/cli/console.hpp"
#include "arena/cli/contest_options.hpp"
#include "arena/cli/listening.hpp"
#include "arena/cli/signals.hpp"
#include "arena/common/words.hpp"
#include "arena/config/contest_file.hpp"
#include "arena/contest/actions/publishing.hpp"
#include "arena/games/cores.hpp"
#include "arena/reports/hosting_report.hpp"
#include "arena/store/hosting/tokens.hpp"

namespace congkak::arena {

namespace {

int run_host(const Arguments& arguments) {
  const std::string& file = arguments["FILE"];
  const ContestSpec contest = load_contest(file);
  Listening options = listening_from(arguments, contest_database_path(arguments, file));

  Hosted hosted(contest, options.site.database,
                [](const std::string& news) { note(utc_text(unix_now()) + " " + news); });
  hosted.times_signalled = signals_received;
  // New threads inherit these cores, so the server's threads stay off the cores of timed games.
  keep_this_thread_on(hosted.service_cores);
  const std::stop_token stop = stop_on_signals();
  Host host(hosted, options.site, stop);
  options.server.body_folder = hosted.work_folder + "/bodies";
  options.server.pending = &hosted.pending_requests;
  const auto server = start_listening(options.server, host.router());
  note(fmt::format("Hosting {}, with {} for games{}. Ctrl-C stops.", contest.name,
                   counted(std::ssize(hosted.game_cores), "core"),
                   contest.deadline ? "; the deadline is " + to_string(*contest.deadline) : ""));
  if (staff_names(*Database::open_to_read(hosted.database_path), contest.name).empty())
    note("For the organiser's token: congkak teams invite --organiser --config " +
         shell_quoted(file));
  if (hosted.game_cores == hosted.service_cores)
    warn("with one core, a busy site can make a bot late; give the host two or more");
  if (!is_loopback(options.server.address))
    warn(
        "tokens cross the network as plain text; on any but a trusted one, put an HTTPS proxy in "
        "front");
  host.start_work();
  server->serve(stop);
  throw Interrupted();
}

/// A bad edit is what the organiser most needs to hear of, so it is the command's error.
ContestSpec contest_for_status(const Arguments& arguments) try {
  return contest_from(arguments);
} catch (const InputError& error) {
  if (!arguments.has("--config")) throw;
  throw InputError(std::string(error.what()) +
                   "; until that is mended, a host that is running keeps the settings that it had");
}

int run_status(const Arguments& arguments) {
  const OutputFormat format = output_format(arguments);
  const ContestSpec contest = contest_for_status(arguments);
  const auto database = read_results(arguments);
  const Transaction snapshot(*database, Transaction::Kind::reading);
  const HostingStatus status = hosting_status(*database, contest);
  if (format != OutputFormat::table) {
    print_record(status.fields(), format);
    return 0;
  }
  print(status.is_host_running
            ? "The host is running.\n"
            : "No host is running, so nothing is checked or played; `congkak host` starts one.\n");
  for (const std::string& trouble : status.troubles) print("Trouble: " + trouble + ".\n");
  print("\n");
  for (const auto& [title, sheet] : {std::pair{"The queue", &status.queue},
                                     {"Machines", &status.machines},
                                     {"Teams with no working bot", &status.teams_without_bot},
                                     {"Faults on the ladder", &status.faults},
                                     {"Stages", &status.stages},
                                     {"Notices", &status.notices},
                                     {"Staff", &status.staff}}) {
    print(fmt::format("{}:\n", title));
    print(print_sheet(*sheet, format) == 0 ? "none\n\n" : "\n");
  }
  print(fmt::format("Disk: {} MiB used, {} MiB free.\n", with_commas(status.used_bytes >> 20),
                    with_commas(status.free_bytes >> 20)));
  return 0;
}

int run_publish(const Arguments& arguments) {
  const ContestSpec contest = contest_from(arguments);
  const bool published = !arguments.has("--undo");
  const std::string stage =
      publish_stage(*change_results(arguments), contest, arguments["STAGE"], published);
  print(fmt::format("{} is {}.\n", stage, published ? "published" : "hidden again"));
  return 0;
}

}  // namespace

Command host_command() {
  return {
      .name = "host",
      .topic = Topic::organising,
      .summary = "Run a contest's site: teams upload their bots, and watch the ladder",
      .parameters = Parameters{{"FILE", "", "The contest's YAML file"},
                               {"--db", "FILE", "The database, instead of the contest's"}} +
                    server_options(),
      .footer = "It prints its address. `congkak teams invite` makes tokens, also while it runs.",
      .run = run_host};
}

Command status_command() {
  return {.name = "status",
          .topic = Topic::organising,
          .summary = "Show a hosted contest's troubles, queue, faults, stages, notices and staff",
          .parameters = contest_options() + format_option(),
          .run = run_status};
}

Command publish_command() {
  return {.name = "publish",
          .topic = Topic::organising,
          .summary = "Show a finished stage on a hosted contest's site",
          .parameters = Parameters{{"STAGE", "", "Its name"}, {"--undo", "", "Hide it again"}} +
                        contest_options(),
          .run = run_publish};
}

}  // namespace congkak::arena

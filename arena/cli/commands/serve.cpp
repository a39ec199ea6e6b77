#include <fmt/format.h>

#include "arena/cli/commands/all_commands.hpp"
#include "arena/cli/console.hpp"
#include "arena/cli/contest_options.hpp"
#include "arena/cli/listening.hpp"
#include "arena/cli/signals.hpp"

namespace congkak::arena {

namespace {

int run_serve(const Arguments& arguments) {
  Listening options = listening_from(arguments, database_path(arguments));
  auto database = Database::open_to_read(options.site.database);
  const bool has_results = database != nullptr;
  options.site.identify = [viewer = viewer_from(arguments, database.get())](const HttpRequest&) {
    return viewer;
  };
  database.reset();
  const std::stop_token stop = stop_on_signals();
  Site site(options.site);
  const auto server = start_listening(options.server, site.router());
  note(fmt::format("Serving {}{}. Ctrl-C stops.", fs::absolute(options.site.database).string(),
                   has_results ? "" : ", which holds no results yet"));
  if (!is_loopback(options.server.address))
    warn("whoever can reach this address sees every result, and what faulty bots printed");
  server->serve(stop);
  throw Interrupted();
}

}  // namespace

Command serve_command() {
  return {.name = "serve",
          .summary = "Show the results live in a browser, with replays",
          .parameters = server_options() + private_option() + database_options(),
          .footer = "It prints its address, and never writes to the database.",
          .run = run_serve};
}

}  // namespace congkak::arena

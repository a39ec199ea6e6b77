#include <unistd.h>

#include <array>

#include <fmt/core.h>

#include "arena/base/signals.hpp"
#include "arena/cli/common_options.hpp"
#include "arena/output/console.hpp"
#include "arena/web/hosts.hpp"
#include "arena/web/server.hpp"
#include "arena/web/site.hpp"

namespace congkak::arena {
namespace {

constexpr int kUsualPort = 8080;

std::string machine_name() {
  std::array<char, 256> name{};
  ::gethostname(name.data(), name.size() - 1);
  return name.data();
}

int run_serve(const Arguments& arguments) {
  const auto port = static_cast<int>(arguments.integer("--port", 0, 65535).value_or(kUsualPort));
  const std::string address = arguments.text("--host").value_or("127.0.0.1");
  if (address.empty()) throw InputError("--host needs an address, such as 0.0.0.0");
  SiteOptions options{.database = database_path(arguments),
                      .host_names = arguments.all("--allow-host"),
                      .play = !arguments.has("--no-play")};
  for (const auto& name : options.host_names) {
    if (!name.empty() && name.find('/') == std::string::npos) continue;
    throw InputError("--allow-host takes a name alone, such as arena.example.org; not " +
                     in_quotes(name));
  }
  options.host_names.push_back(address);
  if (!is_loopback(address)) options.host_names.push_back(machine_name());
  const bool has_results = Database::open_to_read(options.database) != nullptr;

  take_over_signals();
  Site site(options);
  HttpServer server(address, port,
                    [&](const HttpRequest& request) { return site.answer(request); });

  std::string shown = address.find(':') == std::string::npos ? address : "[" + address + "]";
  if (address == "0.0.0.0" || address == "::") shown = machine_name();
  print(fmt::format("http://{}:{}/\n", shown, server.port()));
  flush_output();
  note(fmt::format("Serving {}{}. Ctrl-C stops.", fs::absolute(options.database).string(),
                   has_results ? "" : ", which holds no results yet"));
  if (!is_loopback(address)) {
    warn("whoever can reach this address sees every result, and what faulty bots printed");
  }
  server.serve_until(interrupted);
  throw Interrupted();
}

}  // namespace

Command serve_command() {
  return {
      .name = "serve",
      .summary = "Show the results live in a browser, with replays",
      .parameters = Parameters{{"--port", "N", "The port (default: 8080); 0 takes any free one"},
                               {"--host", "ADDRESS",
                                "Where to listen (default: 127.0.0.1); 0.0.0.0 lets others in"},
                               {.name = "--allow-host",
                                .value = "NAME",
                                .help = "Also answer to this host name; may be repeated",
                                .repeated = true},
                               {"--no-play", "", "Leave out play against the bundled bots"}} +
                    database_options(),
      .footer = "It prints its address, and never writes to the database.",
      .run = run_serve};
}

}  // namespace congkak::arena

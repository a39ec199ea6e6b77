#include <unistd.h>

#include <array>

#include <fmt/format.h>

#include "arena/cli/common_options.hpp"
#include "arena/cli/console.hpp"
#include "arena/cli/signals.hpp"
#include "arena/web/http/hosts.hpp"
#include "arena/web/http/server.hpp"
#include "arena/web/site.hpp"

namespace congkak::arena {
namespace {

constexpr int kUsualPort = 8080;

std::string machine_name() {
  std::array<char, 256> name{};
  ::gethostname(name.data(), name.size() - 1);
  return name.data();
}

std::unique_ptr<HttpServer> listen(const ServerOptions& options, const Site& site) {
  try {
    return std::make_unique<HttpServer>(options, site.router());
  } catch (const CannotListen& error) {
    throw Failure(
        error.what() +
        std::string(error.cause == CannotListen::Cause::port
                        ? "; choose another with --port, or any free one with 0"
                        : "; --host takes an address of this machine, or 0.0.0.0 for all of them"));
  }
}

int run_serve(const Arguments& arguments) {
  const auto port = static_cast<int>(arguments.integer("--port", 0, 65535).value_or(kUsualPort));
  const std::string address = arguments.text("--host").value_or("127.0.0.1");
  if (address.empty()) throw InputError("--host needs an address, such as 0.0.0.0");
  SiteOptions options{.database = database_path(arguments),
                      .hosts = {arguments.all("--allow-host"), "start it with --allow-host NAME"},
                      .play = !arguments.has("--no-play"),
                      .log = complain};
  for (const auto& name : options.hosts.names) {
    if (!name.empty() && name.find('/') == std::string::npos) continue;
    throw InputError("--allow-host takes a name alone, such as arena.example.org; not " +
                     in_quotes(name));
  }
  options.hosts.names.push_back(address);
  if (!is_loopback(address)) options.hosts.names.push_back(machine_name());
  const bool has_results = Database::exists(options.database);

  const std::stop_token stop = stop_on_signals();
  Site site(options);
  const auto server =
      listen({.address = address, .port = port, .headers = Site::security_headers()}, site);

  std::string shown = address.find(':') == std::string::npos ? address : "[" + address + "]";
  if (address == "0.0.0.0" || address == "::") shown = machine_name();
  print(fmt::format("http://{}:{}/\n", shown, server->port()));
  flush_output();
  note(fmt::format("Serving {}{}. Ctrl-C stops.", fs::absolute(options.database).string(),
                   has_results ? "" : ", which holds no results yet"));
  if (!is_loopback(address)) {
    warn("whoever can reach this address sees every result, and what faulty bots printed");
  }
  server->serve(stop);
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

#include "arena/cli/listening.hpp"

#include <unistd.h>

#include <array>

#include <fmt/format.h>

#include "arena/cli/console.hpp"

namespace congkak::arena {

namespace {

constexpr int kUsualPort = 8080;

std::string machine_name() {
  std::array<char, 256> name{};
  ::gethostname(name.data(), name.size() - 1);
  return name.data();
}

}  // namespace

Parameters server_options() {
  return {{"--port", "N", "The port (default: 8080); 0 takes any free one"},
          {"--host", "ADDRESS", "Where to listen (default: 127.0.0.1); 0.0.0.0 lets others in"},
          {.name = "--allow-host",
           .value = "NAME",
           .help = "Also answer to this host name; may be repeated",
           .repeated = true},
          {"--no-play", "", "Leave out play against the bundled bots"}};
}

Listening listening_from(const Arguments& arguments, const std::string& database) {
  const auto port = static_cast<int>(arguments.integer("--port", 0, 65535).value_or(kUsualPort));
  const std::string address = arguments.text("--host").value_or("127.0.0.1");
  if (address.empty()) throw InputError("--host needs an address, such as 0.0.0.0");
  AllowedHosts hosts{arguments.all("--allow-host"), "start it with --allow-host NAME"};
  for (const auto& name : hosts.names) {
    if (!name.empty() && name.find('/') == std::string::npos) continue;
    throw InputError("--allow-host takes a name alone, such as arena.example.org; not " +
                     in_quotes(name));
  }
  hosts.names.push_back(address);
  if (!is_loopback(address)) hosts.names.push_back(machine_name());
  return {
      {.address = address, .port = port, .headers = Site::security_headers()},
      {.database = database, .hosts = hosts, .play = !arguments.has("--no-play"), .log = complain}};
}

std::unique_ptr<HttpServer> start_listening(const ServerOptions& options,
                                            const Router& router) try {
  auto server = std::make_unique<HttpServer>(options, router);
  const std::string& address = options.address;
  std::string shown = address.find(':') == std::string::npos ? address : "[" + address + "]";
  if (address == "0.0.0.0" || address == "::") shown = machine_name();
  print(fmt::format("http://{}:{}/\n", shown, server->port()));
  flush_output();
  return server;
} catch (const CannotListen& error) {
  throw Failure(
      error.what() +
      std::string(error.cause == CannotListen::Cause::port
                      ? "; choose another with --port, or any free one with 0"
                      : "; --host takes an address of this machine, or 0.0.0.0 for all of them"));
}

}  // namespace congkak::arena

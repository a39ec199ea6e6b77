#pragma once

#include "arena/cli/common_options.hpp"
#include "arena/web/http/server.hpp"
#include "arena/web/site.hpp"

namespace congkak::arena {

/// `--port`, `--host`, `--allow-host` and `--no-play`
Parameters server_options();

struct Listening {
  ServerOptions server;
  SiteOptions site;
};

Listening listening_from(const Arguments& arguments, const std::string& database);

/// Prints the address on standard output. Throws Failure, with advice.
std::unique_ptr<HttpServer> start_listening(const ServerOptions& options, const Router& router);

}  // namespace congkak::arena

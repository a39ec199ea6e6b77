#pragma once

#include <mutex>
#include <string>

#include "arena/common/files.hpp"
#include "arena/web/documents.hpp"
#include "arena/web/http/hosts.hpp"
#include "arena/web/http/router.hpp"
#include "arena/web/human_game.hpp"
#include "arena/web/read_connections.hpp"

namespace congkak::arena {

struct SiteOptions {
  std::string database;
  AllowedHosts hosts;
  bool play = true;
  fs::path bots_folder = program_folder();
  Router::ErrorLog log = [](const std::string&) {};
};

/// What `congkak serve` answers: the pages, and the routes of docs/web.md.
class Site {
 public:
  explicit Site(SiteOptions options);

  const Router& router() const { return router_; }
  /// For every response.
  static HttpHeaders security_headers();

 private:
  using Reading = std::function<Value(const Database&, const Arguments&)>;

  /// A route whose JSON comes from one moment of the database.
  void add_reading(const std::string& path, Route::Parameters parameters, Reading reading);
  void add_data_routes();
  void add_replay_route();
  void add_play_route();
  void add_page_files();

  SiteOptions options_;
  ReadConnections connections_;
  Documents documents_;
  std::mutex replay_mutex_;
  HumanGames human_games_;
  Router router_;
};

}  // namespace congkak::arena

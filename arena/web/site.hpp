#pragma once

#include <mutex>
#include <string>

#include "arena/common/files.hpp"
#include "arena/common/model/contest_spec.hpp"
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
  /// Gives the contest that the site hosts, as it is now. Null if it hosts none.
  std::function<std::shared_ptr<const ContestSpec>()> contest;
  Router::Identify identify = [](const HttpRequest&) { return Viewer(); };
  fs::path bots_folder = program_folder();
  Router::ErrorLog log = [](const std::string&) {};
};

/// What `congkak serve` answers: the pages, and the routes of docs/web.md.
class Site {
 public:
  explicit Site(SiteOptions options);

  const Router& router() const { return router_; }
  /// For more routes, before the server starts.
  Router& router() { return router_; }
  /// For every response.
  static HttpHeaders security_headers();

 private:
  /// A call, with one moment of the results as its viewer may see them.
  struct Reader : Call {
    const Database& database;
    Documents& documents;
  };
  Route::Answer reading(std::function<Value(const Reader&)> read);
  Value standings(const Reader& reader) const;
  /// Entrants could otherwise copy the solver's answers into their bots.
  bool offers_solver(const Viewer& viewer, const Database& database) const;
  HttpResponse replay(const Call& call);
  HttpResponse play(const Call& call);
  void add_data_routes();

  void add_page_files();

  SiteOptions options_;
  ReadConnections connections_;
  Documents documents_;
  Documents public_documents_;  ///< Kept apart, so that no secret comes out of a cache.
  std::mutex replay_mutex_;
  HumanGames human_games_;
  Router router_;
};

}  // namespace congkak::arena

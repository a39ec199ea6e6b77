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

/// What one request may see of the results. By default that is all.
struct Sight {
  /// Conditions for show_only(): on the tournaments in lists, and on those whose games may be
  /// opened by id.
  std::string listed;
  std::string replayed;
  SeesOutput sees_output;
};

struct SiteOptions {
  std::string database;
  AllowedHosts hosts;
  bool play = true;
  std::string default_tournament;  ///< If empty, the one that ran last.
  /// For a hosted contest. It may throw HttpError. All that give a `listed` must give the same.
  std::function<Sight(const HttpRequest&)> sight_of;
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
  struct Reader {
    const Database& database;
    Documents& documents;
    const Arguments& query;
    const SeesOutput& sees_output;
  };
  using Reading = std::function<Value(const Reader&)>;

  Sight sight_of(const HttpRequest& request) const {
    return options_.sight_of ? options_.sight_of(request) : Sight();
  }

  /// A route whose JSON comes from one moment of the database.
  void add_reading(const std::string& path, Route::Parameters parameters, Reading reading);
  void add_data_routes();
  void add_replay_route();
  void add_play_route();
  void add_page_files();

  SiteOptions options_;
  ReadConnections connections_;
  Documents documents_;
  Documents limited_documents_;  ///< Apart, so that nothing hidden comes out of a cache.
  std::mutex replay_mutex_;
  HumanGames human_games_;
  Router router_;
};

}  // namespace congkak::arena

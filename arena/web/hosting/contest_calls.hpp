#pragma once

#include <functional>
#include <mutex>
#include <stop_token>

#include "arena/contest/hosting/hosted.hpp"
#include "arena/reports/output/value.hpp"
#include "arena/web/http/router.hpp"
#include "arena/web/read_connections.hpp"

namespace congkak::arena {

/// A call to a route of a hosted contest, with the contest and its whole database.
struct ContestCall : Call {
  Hosted& hosted;
  const HostedContest& contest;
  const Database& database;
};

/// Gives a hosted contest's routes their connections to the database.
class ContestCalls {
 public:
  using Handler = std::function<HttpResponse(const ContestCall&)>;

  /// `writer` is the site's one writing connection.
  ContestCalls(Hosted& hosted, const Database& writer, std::stop_token stop)
      : hosted_(hosted),
        writer_(writer),
        readers_(hosted.database_path, ReadConnections::Lifetime::reused),
        stop_(std::move(stop)) {}

  /// The handler sees one moment of the database.
  Route::Answer reading(Handler handler);
  /// Such handlers run one at a time.
  Route::Answer writing(Handler handler);

 private:
  Hosted& hosted_;
  const Database& writer_;
  std::mutex write_mutex_;
  ReadConnections readers_;
  std::stop_token stop_;
};

HttpResponse json_response(const Value& value, int status = 200);

}  // namespace congkak::arena

#pragma once

// Only server.cpp and connection.cpp include this, because Asio is slow to compile.

#include <list>
#include <set>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/thread_pool.hpp>

#include "arena/web/http/server.hpp"

namespace congkak::arena {

class Connection;

/// What the connections of one server share. Only the I/O thread may change it.
struct ServerState {
  ServerOptions options;
  const Router& router;
  std::size_t connections = 0;
  std::size_t response_bytes = 0;  ///< Of the responses that are being sent.
  std::list<Connection*> waiting;  ///< For their clients; the one that has waited longest first.
  /// The team of each unanswered request that has a body or a slow route.
  std::multiset<std::int64_t> costly;
  boost::asio::io_context io{1};
  boost::asio::thread_pool routes{12};
  boost::asio::thread_pool slow_routes{2};
  /// A body is not read until its request is admitted, so admission never waits behind a route.
  boost::asio::thread_pool admissions{2};
  boost::asio::thread_pool routes_with_bodies{1};
};

/// Reads the socket's request, has its route answer it, and sends the response. It returns at once.
/// If there are now too many connections, it closes the one that has waited longest.
void serve_connection(ServerState& shared, boost::asio::ip::tcp::socket socket);

}  // namespace congkak::arena

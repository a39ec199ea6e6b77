#include "arena/web/http/connection.hpp"

#include <netinet/tcp.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <utility>

#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/buffer_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/rfc7230.hpp>
#include <boost/beast/http/status.hpp>
#include <fmt/format.h>

#include "arena/common/files.hpp"
#include "arena/common/words.hpp"
#include "arena/web/http/body_file.hpp"
#include "arena/web/http/gzip.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using ErrorCode = boost::system::error_code;

constexpr std::uint32_t kMostHeadBytes = 32 * 1024;
constexpr std::size_t kMostTargetBytes = 8192;
constexpr std::size_t kChunkBytes = std::size_t{64} * 1024;
constexpr std::chrono::seconds kTimeToHangUp{2};
constexpr std::size_t kMostBodiesOfATeam = 10;
constexpr std::size_t kMostSlowRequestsOfATeam = 4;

/// The Unix time at which the kernel last received data, however long that then lay unread.
std::int64_t last_arrival(tcp::socket& socket) {
  tcp_info info{};
  socklen_t size = sizeof info;
  ::getsockopt(socket.native_handle(), IPPROTO_TCP, TCP_INFO, &info, &size);
  return std::chrono::system_clock::to_time_t(std::chrono::system_clock::now() -
                                              std::chrono::milliseconds(info.tcpi_last_data_recv));
}

bool accepts_gzip(const HttpRequest& request) {
  const std::string codings = lowercase(request.header("accept-encoding").value_or(""));
  for (const auto& [coding, parameters] : http::ext_list(codings)) {
    if (coding != "gzip") continue;
    for (const auto& [name, weight] : parameters) {
      if (name == "q") return weight.find_first_not_of("0.") != std::string_view::npos;
    }
    return true;
  }
  return false;
}

std::string date_header() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, 64> text{};
  std::strftime(text.data(), text.size(), "Date: %a, %d %b %Y %T GMT\r\n",
                ::gmtime_r(&now, &parts));
  return text.data();
}

std::string head_of(const HttpResponse& response, const HttpHeaders& common) {
  std::string head = fmt::format(
      "HTTP/1.1 {} {}\r\nContent-Type: {}\r\nContent-Length: {}\r\nConnection: close\r\n",
      response.status,
      std::string_view(
          http::obsolete_reason(http::int_to_status(static_cast<unsigned>(response.status)))),
      response.content_type, response.body.size());
  head += date_header();
  for (const HttpHeaders* headers : {&common, &response.headers}) {
    for (const auto& [name, value] : *headers) {
      // A line break would let a value add headers of its own.
      head += fmt::format("{}: {}\r\n", name, value.substr(0, value.find_first_of("\r\n")));
    }
  }
  return head + "\r\n";
}

}  // namespace

/// One request and its response. It lives as long as an operation of its own is under way.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(ServerState& shared, tcp::socket socket)
      : shared_(shared), socket_(std::move(socket)), deadline_(shared.io) {
    ++shared_.connections;
    note_arrival();
  }
  ~Connection() { close(); }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  void read_head() {
    parser_.header_limit(kMostHeadBytes);
    parser_.body_limit(UINT64_MAX);  // the route has the limit
    set_deadline(shared_.options.time_for_head);
    http::async_read_header(socket_, input_, parser_, then(&Connection::on_head));
  }

  void close() {
    stop_waiting();
    stop_counting();
    shared_.response_bytes -= std::exchange(response_bytes_, 0);
    if (!socket_.is_open()) return;
    --shared_.connections;
    ErrorCode ignored;
    std::ignore = socket_.close(ignored);
  }

 private:
  using Next = void (Connection::*)(ErrorCode);

  /// One type for all handlers keeps Asio's templates few, and this file quick to compile.
  std::function<void(ErrorCode, std::size_t)> then(Next next) {
    stop_waiting();
    if (socket_.is_open()) place_ = shared_.waiting.insert(shared_.waiting.end(), this);
    return
        [self = shared_from_this(), next](ErrorCode error, std::size_t) { ((*self).*next)(error); };
  }

  void set_deadline(std::chrono::milliseconds time) {
    deadline_.expires_after(time);
    deadline_.async_wait([weak = weak_from_this()](ErrorCode cancelled) {
      if (const auto self = weak.lock(); self && !cancelled) self->close();
    });
  }

  void set_body_deadline() {
    const ServerOptions& options = shared_.options;
    const auto earned =
        std::chrono::milliseconds(1000 * body_bytes_ / options.least_body_bytes_per_second);
    const auto behind = std::chrono::floor<std::chrono::milliseconds>(
                            std::chrono::steady_clock::now() - body_began_) -
                        earned;
    set_deadline(options.longest_pause_in_body - std::max(behind, std::chrono::milliseconds(0)));
  }

  /// The stages wait for a request only while it can still be on time, which ends with the first
  /// byte that comes after their deadline.
  void note_arrival() {
    request_.arrived = last_arrival(socket_);
    if (shared_.options.pending != nullptr)
      pending_ =
          std::make_unique<PendingRequests::Request>(*shared_.options.pending, request_.arrived);
  }

  /// Counts the request among its team's costly ones. If the team has `most` of those already, it
  /// responds with the refusal, and returns false.
  bool count_as_costly(std::size_t most, const std::string& refusal) {
    if (match_.viewer.role != Viewer::Role::team) return true;
    if (shared_.costly.count(match_.viewer.team.id) < most) {
      costly_ = shared_.costly.insert(match_.viewer.team.id);
      return true;
    }
    response_ = HttpError(429, refusal, {{"Retry-After", "10"}}).response();
    respond({});
    return false;
  }

  void stop_counting() {
    if (costly_) shared_.costly.erase(*std::exchange(costly_, std::nullopt));
  }

  void stop_waiting() {
    if (place_) shared_.waiting.erase(*std::exchange(place_, std::nullopt));
  }

  void on_head(ErrorCode error) {
    if (error == http::error::header_limit)
      return refuse(400, "the request's headers are above the limit of 32 KiB");
    if (error == http::error::end_of_stream || !socket_.is_open()) return;
    if (error) return refuse(400, "this is not an HTTP request: " + error.message());
    try {
      take_head();
    } catch (const HttpError& refusal) {
      response_ = refusal.response();
      return respond({});
    }
    run_on(parser_.is_done() ? shared_.routes : shared_.admissions, &Connection::admit,
           &Connection::on_admitted);
  }

  void take_head() {
    const auto& head = parser_.get();
    wants_body_ = head.method() != http::verb::head;
    request_.method = wants_body_ ? std::string(head.method_string()) : "GET";
    request_.arrived = last_arrival(socket_);
    ErrorCode ignored;
    request_.peer = socket_.remote_endpoint(ignored).address().to_string();
    request_.headers.clear();
    for (const auto& field : head) {
      const auto [header, is_new] =
          request_.headers.try_emplace(lowercase(field.name_string()), field.value());
      if (!is_new) header->second += ", " + std::string(field.value());
    }
    if (head.target().size() > kMostTargetBytes)
      throw HttpError(414, "the address is above the limit of 8 KiB");
    request_.set_target(head.target());
    if (lowercase(request_.header("transfer-encoding").value_or("chunked")) != "chunked")
      throw HttpError(400, "the only Transfer-Encoding that this server reads is chunked");
    if (lowercase(request_.header("content-type").value_or("")).starts_with("multipart/"))
      throw HttpError(415,
                      "the body must be the file itself, not a form; in place of curl -F, use "
                      "curl --data-binary @bot.py, and end the address with ?file=bot.py");
  }

  /// Runs `work` on a thread of the pool, then `next` on the I/O thread. Nothing else touches this
  /// object meanwhile, as it has no pending operation and no deadline.
  void run_on(asio::thread_pool& pool, void (Connection::*work)(), Next next) {
    stop_waiting();
    deadline_.cancel();
    asio::post(pool, [self = shared_from_this(), work, next]() mutable {
      ((*self).*work)();
      asio::io_context& io = self->shared_.io;
      asio::post(io, [self = std::move(self), next] { ((*self).*next)({}); });
    });
  }

  void admit() {
    auto admitted = shared_.router.admit(request_);
    if (auto* refusal = std::get_if<HttpResponse>(&admitted)) {
      response_ = std::move(*refusal);
      return;
    }
    match_ = std::get<Router::Match>(std::move(admitted));
    if (match_.most_body_bytes == 0 && parser_.is_done() && !match_.route->is_slow) answer();
  }

  void answer() {
    response_ = shared_.router.answer(match_, request_);
    response_->headers.emplace_back("Vary", "Accept-Encoding");
    if (accepts_gzip(request_)) compress_with_gzip(*response_);
  }

  void on_admitted(ErrorCode /*none*/) {
    if (response_) return respond({});
    if (match_.route->is_slow) {
      if (count_as_costly(kMostSlowRequestsOfATeam, "your team is fetching too many files at once"))
        run_on(shared_.slow_routes, &Connection::answer, &Connection::respond);
      return;
    }
    if (match_.most_body_bytes == 0)
      return run_on(shared_.routes, &Connection::answer, &Connection::respond);
    if (parser_.content_length().value_or(0) > match_.most_body_bytes) return refuse_size();
    // Such bodies count toward no quota yet, but take room on the disk.
    if (!count_as_costly(kMostBodiesOfATeam, "your team is sending too many files at once")) return;
    body_began_ = std::chrono::steady_clock::now();
    set_body_deadline();
    input_.reserve(kChunkBytes);  // Beast reads no more at a time than there is room for
    const bool is_http_1_0 = parser_.get().version() == 10;
    if (is_http_1_0 || lowercase(request_.header("expect").value_or("")) != "100-continue")
      return read_body({});
    write("HTTP/1.1 100 Continue\r\n\r\n", "", &Connection::read_body);
  }

  void read_body(ErrorCode error) {
    if (error) return;
    chunk_.resize(kChunkBytes);
    parser_.get().body().data = chunk_.data();
    parser_.get().body().size = chunk_.size();
    if (parser_.is_done()) return on_body_part({});
    http::async_read_some(socket_, input_, parser_, then(&Connection::on_body_part));
  }

  void on_body_part(ErrorCode error) {
    if (error && error != http::error::need_buffer)
      return refuse(400, "the body did not arrive whole: " + error.message());
    const std::size_t size = chunk_.size() - parser_.get().body().size;
    body_bytes_ += size;
    if (body_bytes_ > match_.most_body_bytes) return refuse_size();
    try {
      if (!body_) request_.body_file = body_.emplace(shared_.options.body_folder).path();
      body_->append({chunk_.data(), size});
    } catch (const Failure&) {
      response_ = shared_.router.response_to_exception();
      return respond({});
    }
    note_arrival();
    if (!parser_.is_done()) {
      set_body_deadline();
      return read_body({});
    }
    run_on(shared_.routes_with_bodies, &Connection::answer, &Connection::respond);
  }

  void refuse_size() {
    refuse(413, "the body is above the limit of " +
                    counted(static_cast<std::int64_t>(match_.most_body_bytes), "byte"));
  }

  void refuse(int status, const std::string& message) {
    response_ = error_response(status, message);
    respond({});
  }

  void respond(ErrorCode /*none*/) {
    body_.reset();
    stop_counting();
    pending_.reset();
    make_room_for(response_->body.size());
    set_deadline(shared_.options.time_for_response);
    write(head_of(*response_, shared_.options.headers),
          wants_body_ ? std::string_view(response_->body) : "", &Connection::on_responded);
  }

  /// Clients that do not read their responses must not fill the memory.
  void make_room_for(std::size_t bytes) {
    while (shared_.response_bytes > 0 &&
           shared_.response_bytes + bytes > shared_.options.most_response_bytes) {
      (*std::ranges::find_if(shared_.waiting, [](const Connection* other) {
        return other->response_bytes_ > 0;
      }))->close();
    }
    if (socket_.is_open()) shared_.response_bytes += response_bytes_ = bytes;
  }

  void write(std::string head, std::string_view body, Next next) {
    head_ = std::move(head);
    asio::async_write(socket_,
                      std::array<asio::const_buffer, 2>{asio::buffer(head_), asio::buffer(body)},
                      then(next));
  }

  void on_responded(ErrorCode error) {
    response_.reset();
    shared_.response_bytes -= std::exchange(response_bytes_, 0);
    if (!error) std::ignore = socket_.shutdown(tcp::socket::shutdown_send, error);
    set_deadline(kTimeToHangUp);
    discard_input(error);
  }

  /// Closing with input unread would reset the connection, and the client could lose the response.
  void discard_input(ErrorCode error) {
    chunk_.resize(kMostTargetBytes);
    if (!error) socket_.async_read_some(asio::buffer(chunk_), then(&Connection::discard_input));
  }

  ServerState& shared_;
  tcp::socket socket_;
  asio::steady_timer deadline_;
  std::optional<std::list<Connection*>::iterator> place_;        ///< In `ServerState::waiting`.
  std::optional<std::multiset<std::int64_t>::iterator> costly_;  ///< In `ServerState::costly`.
  std::unique_ptr<PendingRequests::Request> pending_;

  boost::beast::flat_buffer input_{2 * kChunkBytes};
  http::request_parser<http::buffer_body> parser_;
  HttpRequest request_;
  Router::Match match_;
  std::string chunk_;
  std::optional<BodyFile> body_;
  std::uint64_t body_bytes_ = 0;
  std::chrono::steady_clock::time_point body_began_;

  bool wants_body_ = true;
  std::optional<HttpResponse> response_;
  std::size_t response_bytes_ = 0;
  std::string head_;
};

void serve_connection(ServerState& shared, tcp::socket socket) {
  std::make_shared<Connection>(shared, std::move(socket))->read_head();
  if (shared.connections > shared.options.most_connections) shared.waiting.front()->close();
}

}  // namespace congkak::arena

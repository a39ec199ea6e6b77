#include <poll.h>

#include <filesystem>
#include <latch>
#include <set>
#include <thread>

#include <gmock/gmock.h>

#include "arena/common/files.hpp"
#include "arena/web/http/server.hpp"
#include "tests/support/http_client.hpp"
#include "tests/support/subprocess.hpp"

namespace congkak::arena {
namespace {

using test::Page;
using testing::AllOf;
using testing::HasSubstr;

class Http : public testing::Test {
 protected:
  static constexpr std::size_t kLimit = 300'000;

  Http() {
    router.add({.method = "POST",
                .path = "/echo",
                .most_body_bytes = kLimit,
                .answer = [](const Call& call) {
                  return HttpResponse{.body = test::contents(call.request.body_file)};
                }});
    router.add({.path = "/things/{id}",
                .parameters = Route::Parameters{.optional = {"q"}},
                .answer = [](const Call& call) {
                  const auto& [request, arguments, viewer] = call;
                  HttpResponse response{
                      .body = arguments["id"] + "|" + arguments.text("q").value_or("") + "|" +
                              request.cookie("token").value_or("") + "|" + request.peer,
                      .headers = {{"X-Id", arguments["id"]}}};
                  response.set_cookie("token", "ab", 60, true);
                  return response;
                }});
  }

  void start(ServerOptions options = {}) {
    options.body_folder = bodies.path();
    server.emplace(options, router);
    client = test::HttpClient(server->port());
    thread = std::jthread([this](const std::stop_token& stop) { server->serve(stop); });
  }

  static std::string post_head(const std::string& headers) {
    return "POST /echo HTTP/1.1\r\n" + headers + "\r\n\r\n";
  }
  static std::string length(std::size_t bytes) {
    return "Content-Length: " + std::to_string(bytes);
  }
  /// Also true once the server has hung up.
  static bool has_input(const Descriptor& socket) {
    pollfd watched{.fd = socket.get(), .events = POLLIN};
    return ::poll(&watched, 1, 0) > 0;
  }
  std::uintmax_t bytes_on_disk() const {
    std::uintmax_t bytes = 0;
    for (const auto& entry : fs::directory_iterator(bodies.path())) bytes += entry.file_size();
    return bytes;
  }

  test::TempFolder bodies;
  std::string logged;
  Router router{
      [](const HttpRequest& request) {
        if (request.header("x-deny")) throw HttpError(429, "not now", {{"Retry-After", "7"}});
        return Viewer{request.header("x-team") ? Viewer::Role::team : Viewer::Role::organiser};
      },
      [this](const std::string& cause) { logged = cause; }};
  std::optional<HttpServer> server;
  test::HttpClient client;
  std::jthread thread;
};

TEST_F(Http, PassesOnPathQueryHeadersAndCookies) {
  start();
  const Page page =
      client.get("/things/Zo%C3%AB+%0D%0AX-Evil:1?q=a+b%2B[|]ë", "COOKIE: other=1; token=xy\r\n");
  EXPECT_EQ(page.body, "Zoë+\r\nX-Evil:1|a b+[|]ë|xy|127.0.0.1");
  EXPECT_THAT(
      page.head,
      AllOf(HasSubstr("Set-Cookie: token=ab; Max-Age=60; HttpOnly; SameSite=Strict; Secure"),
            testing::ContainsRegex("\nDate: ..., .. ... 2... ..:..:.. GMT\r"),
            testing::Not(HasSubstr("X-Evil"))));
  EXPECT_THAT(client.get("/things/1?q=100%").body, HasSubstr("write % as %25"));
  EXPECT_EQ(client.get("http://[::1]:80/things/1?q=2").body, "1|2||127.0.0.1");
  EXPECT_EQ(client.send(post_head("Transfer-Encoding: gzip")).status, 400);
  EXPECT_EQ(client.get("/things/").status, 404);
  EXPECT_THAT(client.get("/echo").head, AllOf(HasSubstr(" 405 "), HasSubstr("Allow: POST")));
  const Page head = client.send("HEAD /things/1 HTTP/1.1\r\n\r\n");
  EXPECT_THAT(head.head, HasSubstr("Content-Length: 13"));
  EXPECT_EQ(head.body, "");
  EXPECT_EQ(client.send("\x16\x03\x01 not HTTP\r\n\r\n").status, 400);
}

TEST_F(Http, CompressesWhatGzipCanRead) {
  start();
  const std::string packed = client.get("/things/1", "Accept-Encoding: gzip\r\n").body;
  EXPECT_EQ(test::run({"gzip", "-d"}, {.input = packed}).out, "1|||127.0.0.1");
  EXPECT_EQ(client.get("/things/1", "Accept-Encoding: br, GZIP;q=0.5\r\n").body, packed);
  EXPECT_EQ(client.get("/things/1", "Accept-Encoding: br, gzip; q=0.0\r\n").body, "1|||127.0.0.1");
}

TEST_F(Http, ABodyGoesToDiskAsItComes) {
  start();
  const Descriptor socket = client.connect();
  const std::string half(kLimit / 2, 'x');
  client.write(socket, post_head(length(kLimit)) + half);
  EXPECT_TRUE(test::eventually([&] { return bytes_on_disk() == half.size(); }));
  client.write(socket, half);
  EXPECT_TRUE(client.read(socket).body == half + half);
  EXPECT_TRUE(fs::is_empty(bodies.path()));

  EXPECT_EQ(
      client.send(post_head("Transfer-Encoding: chunked") + "2\r\nab\r\n1\r\nc\r\n0\r\n\r\n").body,
      "abc");
  EXPECT_EQ(client.send(post_head(length(0))).status, 200);
  EXPECT_THAT(client.send(post_head("Expect: 100-continue\r\n" + length(2)) + "ab").head,
              HasSubstr("100 Continue"));
}

TEST_F(Http, ABodyIsReadWhileEveryRouteIsBusy) {
  std::latch busy(1);
  const auto wait = [&](const Call&) {
    busy.wait();
    return HttpResponse{};
  };
  router.add({.path = "/busy", .answer = wait});
  router.add({.method = "POST", .path = "/busy", .most_body_bytes = 1, .answer = wait});
  start();
  std::vector<Descriptor> others;
  for (int i = 0; i < 40; ++i) {
    others.push_back(client.connect());
    client.write(others.back(), i % 2 == 0 ? "GET /busy HTTP/1.1\r\n\r\n"
                                           : "POST /busy HTTP/1.1\r\nContent-Length: 1\r\n\r\nx");
  }
  const Descriptor socket = client.connect();
  client.write(socket, post_head(length(1000)) + std::string(1000, 'x'));
  EXPECT_TRUE(test::eventually([&] { return bytes_on_disk() == 1020; }));
  busy.count_down();
  EXPECT_EQ(client.read(socket).status, 200);
  for (const Descriptor& other : others) EXPECT_EQ(client.read(other).status, 200);
}

TEST_F(Http, SlowRoutesHoldUpNoOtherAndATeamHasOnlyAFew) {
  std::latch busy(1);
  router.add({.path = "/slow", .open = Open::to_all, .is_slow = true, .answer = [&](const Call&) {
                busy.wait();
                return HttpResponse{};
              }});
  start();
  std::vector<Descriptor> sockets;
  for (int i = 0; i < 40; ++i) {
    sockets.push_back(client.connect());
    client.write(sockets.back(),
                 i < 20 ? "GET /slow HTTP/1.1\r\n\r\n" : "GET /slow HTTP/1.1\r\nX-Team: 1\r\n\r\n");
  }
  EXPECT_TRUE(test::eventually([&] { return std::ranges::count_if(sockets, has_input) == 16; }));
  const Descriptor quick = client.connect();
  client.write(quick, "GET /things/1 HTTP/1.1\r\n\r\n");
  EXPECT_TRUE(test::eventually([&] { return has_input(quick); }));
  busy.count_down();
  std::multiset<int> statuses;
  for (const Descriptor& socket : sockets) statuses.insert(client.read(socket).status);
  EXPECT_EQ(statuses.count(200), 24U);
  EXPECT_EQ(statuses.count(429), 16U);
  EXPECT_EQ(client.get("/slow", "X-Team: 1\r\n").status, 200);
}

TEST_F(Http, ARequestArrivesWhenTheMachineHasItEvenIfTheServerIsHeldUp) {
  router.add(
      {.method = "POST", .path = "/when", .most_body_bytes = 1, .answer = [](const Call& call) {
         return HttpResponse{.body = std::to_string(call.request.arrived)};
       }});
  server.emplace(ServerOptions{.body_folder = bodies.path()}, router);
  const Descriptor socket = test::HttpClient(server->port()).connect();
  const std::int64_t before = unix_now();
  client.write(socket, "POST /when HTTP/1.1\r\nContent-Length: 1\r\n\r\nx");
  const std::int64_t after = unix_now();
  ASSERT_TRUE(test::eventually([&] { return unix_now() > after + 1; }));
  thread = std::jthread([this](const std::stop_token& stop) { server->serve(stop); });
  // The kernel's clock has ticks of a few milliseconds, which may fall across a second.
  EXPECT_THAT(std::stoll(client.read(socket).body),
              AllOf(testing::Ge(before - 1), testing::Le(after + 1)));
}

TEST_F(Http, ABodyIsRefusedPastItsLimitOrBeforeItIsRead) {
  start();
  EXPECT_EQ(client.send(post_head(length(kLimit + 1))).status, 413);
  EXPECT_EQ(client.send(post_head(length(kLimit + 1)) + std::string(kLimit + 1, 'x')).status, 413);
  const std::string chunk = "10000\r\n" + std::string(0x10000, 'x') + "\r\n";
  EXPECT_EQ(
      client.send(post_head("Transfer-Encoding: chunked") + chunk + chunk + chunk + chunk + chunk)
          .status,
      413);
  EXPECT_THAT(client.send(post_head("X-Deny: 1\r\n" + length(5))).head,
              AllOf(HasSubstr(" 429 "), HasSubstr("Retry-After: 7")));
  EXPECT_TRUE(fs::is_empty(bodies.path()));
}

TEST_F(Http, ABodyThatIsCutOffOrCannotBeKeptLeavesNothing) {
  start();
  Descriptor socket = client.connect();
  client.write(socket, post_head(length(9)) + "abc");
  EXPECT_TRUE(test::eventually([&] { return bytes_on_disk() == 3; }));
  socket.close();
  EXPECT_TRUE(test::eventually([&] { return fs::is_empty(bodies.path()); }));

  fs::remove(bodies.path());
  const Page page = client.send(post_head(length(1)) + "a");
  EXPECT_EQ(page.status, 500);
  EXPECT_THAT(page.body, testing::Not(HasSubstr(bodies.path())));
  EXPECT_THAT(logged, HasSubstr(bodies.path()));
}

TEST_F(Http, AThousandIdleConnectionsDelayNobody) {
  start({.time_for_head = std::chrono::hours(1)});
  std::vector<Descriptor> idle;
  for (int i = 0; i < 1000; ++i) {
    idle.push_back(client.connect());
    if (i % 2 == 0) client.write(idle.back(), "GET /things/1 HTTP/1.1\r\nX-Slow: ");
  }
  EXPECT_EQ(client.get("/things/1").status, 200);
  EXPECT_TRUE(std::ranges::none_of(idle, has_input));
}

TEST_F(Http, PastTheMostConnectionsTheOldestIdleOneGivesWay) {
  start({.most_connections = 2, .time_for_head = std::chrono::hours(1)});
  const std::array idle{client.connect(), client.connect()};
  EXPECT_EQ(client.get("/things/1").status, 200);
  EXPECT_TRUE(has_input(idle[0]));
  EXPECT_FALSE(has_input(idle[1]));
}

TEST_F(Http, AClientThatDoesNotReadGivesWayToo) {
  constexpr std::size_t kLarge = std::size_t{40} << 20;  // more than the kernel buffers
  router.add({.path = "/large", .answer = [](const Call&) {
                return HttpResponse{.body = std::string(kLarge, 'x')};
              }});
  start();
  const Descriptor stalled = client.connect();
  client.write(stalled, "GET /large HTTP/1.1\r\n\r\n");
  ASSERT_TRUE(test::eventually([&] { return has_input(stalled); }));
  EXPECT_EQ(client.get("/large").body.size(), kLarge);
  EXPECT_LT(client.read(stalled).body.size(), kLarge);
}

TEST_F(Http, ABodyMayTakeLongWhileItKeepsItsPace) {
  PendingRequests pending;
  start({.pending = &pending, .longest_pause_in_body = std::chrono::milliseconds(1000)});
  const Descriptor steady = client.connect(), crawling = client.connect();
  for (const Descriptor* socket : {&steady, &crawling})
    client.write(*socket, post_head(length(21'000)));
  const std::int64_t began = unix_now();
  for (int part = 0; part < 20; ++part) {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    client.write(steady, std::string(1000, 'x'));
    if (!has_input(crawling)) client.write(crawling, "x");
  }
  EXPECT_TRUE(has_input(crawling));
  // It can no longer be on time for a deadline that was at its start, so no stage waits for it.
  EXPECT_FALSE(pending.any_begun_by(began));
  client.write(steady, std::string(1000, 'x'));
  EXPECT_EQ(client.read(steady).body.size(), 21'000U);
  thread = {};
  server.reset();
}

TEST_F(Http, ASlowClientIsHungUpOn) {
  start({.time_for_head = std::chrono::milliseconds(300),
         .longest_pause_in_body = std::chrono::milliseconds(300)});
  EXPECT_EQ(client.send("GET / HT").status, 0);
  EXPECT_EQ(client.send(post_head(length(9)) + "abc").status, 0);
  EXPECT_TRUE(test::eventually([&] { return fs::is_empty(bodies.path()); }));
}

}  // namespace
}  // namespace congkak::arena

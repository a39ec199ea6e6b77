#pragma once

#include <csignal>

#include "arena/common/files.hpp"
#include "tests/contest/lecturer.hpp"
#include "tests/support/http_client.hpp"

namespace congkak::test {

/// A real `congkak host` of cup.yaml, with the teams Blue and Red.
class HostedCup : public Lecturer {
 protected:
  static constexpr const char* kHosting =
      "join_code: rumah\nladder: {games: 8}\nreferences: [{name: bronze, command: "
      "congkak-bot-greedy}]\n";

  void prepare(const std::string& more = "") {
    folder().write("cup.yaml", kSettings + std::string(kHosting) + more);
    const auto made = by("team", json({"teams", "invite", "Blue", "Red", "--config", "cup.yaml"}));
    blue = made.at("Blue")["token"];
    red = made.at("Red")["token"];
    organiser = json({"teams", "invite", "--organiser", "--config", "cup.yaml"})[0]["token"];
  }

  void listen_to(std::unique_ptr<Subprocess> process) {
    host = std::move(process);
    ASSERT_TRUE(eventually([&] { return host->out().ends_with("/\n"); })) << host->err();
    client = HttpClient(std::stoi(host->out().substr(host->out().rfind(':') + 1)));
  }
  void start_host() {
    listen_to(start({"host", "cup.yaml", "--port", "0", "--allow-host", "arena.example.org"}));
  }
  void open(const std::string& more = "") {
    prepare(more);
    start_host();
  }

  void TearDown() override {
    if (!host) return;
    host->signal(SIGINT);
    const Finished done = host->wait();
    EXPECT_EQ(done.status, 130) << done.err;
    for (const std::string& token : {blue, red, organiser})
      EXPECT_THAT(done.err, Not(HasSubstr(token)));
  }

  /// `line` is such as `GET /api/site`. An empty token is a visitor's.
  static std::string request(const std::string& token, const std::string& line,
                             const std::string& body = "", const std::string& headers = "") {
    return line + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n" + headers +
           (token.empty() ? "" : "Authorization: Bearer " + token + "\r\n") +
           "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body;
  }
  Page ask(const std::string& token, const std::string& line, const std::string& body = "",
           const std::string& headers = "") const {
    return client.send(request(token, line, body, headers));
  }
  Json got(const std::string& token, const std::string& line, const std::string& body = "") const {
    const Page page = ask(token, line, body);
    EXPECT_EQ(page.status / 100, 2) << line << ": " << page.body;
    return Json::parse(page.body);
  }

  /// Polls until the state is one of `ends`.
  Json awaited(const std::string& token, const std::string& route, const Words& ends) const {
    Json last;
    EXPECT_TRUE(eventually([&] {
      last = got(token, "GET " + route);
      return std::ranges::count(ends, last.value("state", "")) > 0;
    })) << last
        << host->err();
    return last;
  }
  Json verdict(const std::string& token, const Json& receipt) const {
    return awaited(token, "/api/submissions/" + receipt["id"].dump(), {"accepted", "refused"});
  }
  Json upload(const std::string& token, const std::string& code,
              const std::string& file = "bot.py") const {
    return verdict(token, got(token, "POST /api/submissions?file=" + file, code));
  }
  Json challenge(const std::string& token, const std::string& opponent) const {
    const Json receipt = got(token, "POST /api/challenges?games=2&opponent=" + opponent);
    return awaited(token, "/api/challenges/" + receipt["id"].dump(), {"done"});
  }

  /// Until this version has had its games, and the ladder rests.
  void await_ladder(const std::string& token, int version) const {
    EXPECT_TRUE(eventually([&] {
      const Json versions = got(token, "GET /api/team")["versions"];
      return !versions.empty() && versions[0]["version"] == version && versions[0]["games"] >= 8 &&
             got("", "GET /api/tournaments")[0]["state"] == "finished";
    })) << host->err();
  }

  std::string blue, red, organiser;
  std::unique_ptr<Subprocess> host;
  HttpClient client;
};

}  // namespace congkak::test

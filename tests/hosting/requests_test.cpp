#include "tests/hosting/hosted_cup.hpp"
#include "tests/support/places.hpp"

namespace congkak::test {
namespace {

class Requests : public HostedCup {
 protected:
  /// The header that a browser sends after it has signed in.
  std::string cookie_for(const std::string& token) const {
    const std::string head = ask(token, "POST /api/session").head;
    const std::size_t start = head.find("Cookie: ");
    return head.substr(start, head.find(';', start) - start) + "\r\n";
  }
  Json role_with(const std::string& cookie) const {
    return Json::parse(ask("", "GET /api/contest", "", cookie).body)["role"];
  }
};

TEST_F(Requests, AChangeByCookieNeedsThisSitesOriginWithItsPort) {
  open();
  const std::string cookie = cookie_for(blue);
  const std::string https = "\r\nX-Forwarded-Proto: https";
  for (const auto& [asked, origin, status] : std::vector<std::tuple<std::string, std::string, int>>{
           {"localhost", "", 403},
           {"localhost", "null", 403},
           {"localhost", "http://elsewhere.example", 403},
           {"localhost", "http://localhost:1", 403},
           {"localhost", "http://localhost", 200},
           {"127.0.0.1:8080", "http://127.0.0.1:8081", 403},
           {"127.0.0.1:8080", "http://127.0.0.1", 403},
           {"127.0.0.1:8080", "https://arena.example.org:8443", 403},
           {"127.0.0.1:8080", "https://arena.example.org", 200},
           {"arena.example.org:8080", "http://arena.example.org", 403},
           {"arena.example.org:8080", "http://arena.example.org:8080", 200},
           {"arena.example.org" + https, "http://arena.example.org", 403},
           {"arena.example.org:443" + https, "https://arena.example.org", 200}}) {
    std::string headers = cookie;
    headers.append("Host: ").append(asked).append("\r\n");
    if (!origin.empty()) headers.append("Origin: ").append(origin).append("\r\n");
    EXPECT_EQ(client.post("/api/final", headers).status, status) << headers;
  }
}

TEST_F(Requests, StaleCookiesAndWrongTokensLockNobodyOut) {
  open();
  for (int stale = 0; stale < 30; ++stale) {
    const std::string old_token = red, old_cookie = cookie_for(red);
    red = got(organiser, "POST /api/organiser/token?team=Red")["token"];
    EXPECT_EQ(role_with(old_cookie), "visitor");
    EXPECT_THAT(ask(old_token, "GET /api/team").head,
                AllOf(HasSubstr(" 401 "), HasSubstr("WWW-Authenticate: Bearer")));
  }
  EXPECT_EQ(role_with(cookie_for(blue)), "team");
}

TEST_F(Requests, TwoSitesOfOneMachineHaveCookiesOfTheirOwn) {
  open();
  const std::string first = cookie_for(blue);
  const auto first_host = std::move(host);
  const Json other = json({"teams", "invite", "Blue", "--config", "cup.yaml", "--db", "other.db"});
  listen_to(start({"host", "cup.yaml", "--port", "0", "--db", "other.db"}));
  const std::string second = cookie_for(other[0]["token"]);
  EXPECT_NE(first.substr(0, first.find('=')), second.substr(0, second.find('=')));
  EXPECT_EQ(role_with(first + second), "team");
}

TEST_F(Requests, EachClientOfAProxyHasItsOwnGuessesAtTheJoinCode) {
  open();
  const auto join = [&](const std::string& code, const std::string& headers) {
    return ask("", "POST /api/teams?name=Green", code, headers + "\r\n").status;
  };
  // Caddy passes on a client's X-Real-IP, and other proxies add to its X-Forwarded-For.
  for (int guess = 0; guess <= 10; ++guess) {
    const std::string made_up = "198.51.100." + std::to_string(guess);
    std::string headers = "X-Real-IP: " + made_up + "\r\nX-Forwarded-For: ";
    headers += made_up + (guess % 2 == 0 ? ", " : "\r\nX-Forwarded-For: ") + "192.0.2.1";
    EXPECT_EQ(join("guess", headers), guess < 10 ? 401 : 429);
  }
  EXPECT_EQ(join("rumah", "X-Forwarded-For: 192.0.2.1"), 429);
  EXPECT_EQ(join("rumah", "X-Forwarded-For: 192.0.2.2"), 201);
}

TEST_F(Requests, AFormIsRefusedWithTheRightCommand) {
  open();
  const Page page = ask(blue, "POST /api/submissions?file=bot.py", "--x\r\n\r\nbot\r\n--x--\r\n",
                        "Content-Type: multipart/form-data; boundary=x\r\n");
  EXPECT_EQ(page.status, 415);
  EXPECT_THAT(page.body, HasSubstr("curl --data-binary @"));
  EXPECT_EQ(got(blue, "GET /api/team")["uploads"], Json::array());
}

TEST_F(Requests, TheServicesCommandFindsTheProgramWhereverItIsInstalled) {
  prepare();
  std::filesystem::copy_file(folder() / "cup.yaml", folder() / "contest.yaml");
  const std::string script =
      R"(PATH=$(dirname "$0"):$PATH; exec $(sed -n s/^ExecStart=//p "$1") --port 0)";
  listen_to(std::make_unique<Subprocess>(Words{"sh", "-c", script, product_program("congkak"),
                                               source_file("configs/hosting/congkak.service")},
                                         RunOptions{.dir = folder().path()}));
  EXPECT_EQ(client.get("/api/contest", "Host: arena.example.org\r\n").status, 200);
}

TEST_F(Requests, ATeamCannotMakeTheStagesPlanAgainWithoutEnd) {
  open();
  for (int i = 0; i < 30; ++i) got(blue, "POST /api/final");
  EXPECT_EQ(ask(blue, "POST /api/final").status, 429);
  EXPECT_EQ(ask(red, "POST /api/final").status, 200);
}

}  // namespace
}  // namespace congkak::test

#include "arena/common/moment.hpp"
#include "arena/store/database.hpp"
#include "tests/hosting/hosted_cup.hpp"

namespace congkak::test {
namespace {

class OnTime : public HostedCup {
 protected:
  /// Both teams have a bot, and their deadline is a few seconds from now.
  void open_until_soon() {
    open(
        "deadline: 2001-01-01 00:00 UTC\nuploads: {per_day: 99}\nstages: [{name: final, games: "
        "2}]\n");
    extend_to("2999-01-01 00:00:00");
    for (const std::string& team : {blue, red}) upload(team, in_python());
    await_ladder(red, 1);
    deadline = arena::unix_now() + 3;
    extend_to(arena::utc_text(deadline));
  }

  void extend_to(std::string time) const {
    time.replace(time.find(' '), 1, "T");
    const std::string request = "POST /api/organiser/extend?time=" + time + "Z&team=";
    for (const char* team : {"Blue", "Red"}) got(organiser, request + team);
  }

  Json stage_state() const { return got(organiser, "GET /api/organiser")["stages"][0]["state"]; }

  std::int64_t deadline = 0;
};

TEST_F(OnTime, UploadsOutlastALockedDatabaseAndPlayInTheStages) {
  open_until_soon();
  std::vector<arena::Descriptor> sockets;
  {
    const auto other_program = arena::Database::open_to_write(database());
    const arena::Transaction lock(*other_program);
    // More than the server has threads.
    for (int i = 0; i < 16; ++i) {
      sockets.push_back(client.connect());
      HttpClient::write(
          sockets.back(),
          request(i % 2 == 0 ? blue : red, "POST /api/submissions?file=bot.py", in_python("2")));
    }
    ASSERT_TRUE(
        eventually([&] { return host->err().find("upload is waiting") != std::string::npos; }));
    ASSERT_GT(arena::unix_now(), deadline);
    EXPECT_EQ(ask("", "GET /api/contest").status, 200);
  }
  for (const auto& socket : sockets) EXPECT_EQ(HttpClient::read(socket).status, 202);
  ASSERT_TRUE(eventually([&] { return stage_state() == "finished"; })) << host->err();
  EXPECT_EQ(sql("SELECT DISTINCT south_version FROM games WHERE tournament = 'cup/final' AND south "
                "!= 'bronze'"),
            "2");
}

TEST_F(OnTime, AnUploadThatEndsLateIsRefusedAndTheStagesWaitToKnowThat) {
  open_until_soon();
  const std::string whole = request(blue, "POST /api/submissions?file=bot.py", in_python("2"));
  const arena::Descriptor socket = client.connect();
  HttpClient::write(socket, whole.substr(0, whole.size() - 1));
  ASSERT_TRUE(eventually([&] { return arena::unix_now() > deadline + 1; }));
  // Stages that are due take turns with challenges, so they would begin between these two.
  challenge(red, "bronze");
  challenge(red, "bronze");
  EXPECT_EQ(stage_state(), "waiting");

  HttpClient::write(socket, whole.substr(whole.size() - 1));
  EXPECT_EQ(HttpClient::read(socket).status, 403);
  EXPECT_TRUE(eventually([&] { return stage_state() == "finished"; })) << host->err();
}

}  // namespace
}  // namespace congkak::test

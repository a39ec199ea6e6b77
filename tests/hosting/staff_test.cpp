// Several members of staff, the list of what they did, and their notices.

#include "tests/hosting/hosted_cup.hpp"

namespace congkak::test {
namespace {

class Staff : public HostedCup {
 protected:
  /// Newest first, each like `Siti extend`.
  Words deeds() const {
    Words all;
    for (const Json& action : json({"actions", "--config", "cup.yaml"}))
      all.push_back(action["author"].get<std::string>() + " " +
                    action["action"].get<std::string>());
    return all;
  }
};

TEST_F(Staff, EachHasATokenThatCanBeReplacedOrRevoked) {
  open();
  const std::string siti =
      json({"teams", "invite", "--organiser", "Siti", "--config", "cup.yaml"})[0]["token"];
  const std::string tan = got(siti, "POST /api/organiser/staff?name=Tan")["token"];
  EXPECT_EQ(got(tan, "GET /api/contest")["staff_name"], "Tan");
  EXPECT_EQ(ask(siti, "POST /api/organiser/staff?name=Tan").status, 400);

  const std::string new_tan = got(siti, "POST /api/organiser/staff?name=Tan&reset=1")["token"];
  ok({"teams", "revoke", "--organiser", "Siti", "--config", "cup.yaml"});
  for (const std::string& old : {tan, siti}) EXPECT_EQ(ask(old, "GET /api/organiser").status, 401);
  for (const std::string& good : {new_tan, organiser})
    EXPECT_EQ(got(good, "GET /api/organiser")["staff"].size(), 2);

  ok({"teams", "revoke", "Red", "--config", "cup.yaml"});
  EXPECT_EQ(ask(red, "GET /api/team").status, 401);
  EXPECT_EQ(ask(blue, "GET /api/team").status, 200);
}

TEST_F(Staff, WhatTheyDoIsListedWithItsAuthor) {
  open("deadline: 2999-01-01 00:00 +08:00\n");
  const std::string siti = got(organiser, "POST /api/organiser/staff?name=Siti")["token"];
  upload(blue, in_python());
  await_ladder(blue, 1);
  got(siti, "POST /api/organiser/extend?team=Blue&time=2999-02-01%2000:00");
  got(siti, "POST /api/organiser/final?team=Blue&version=1");
  got(siti, "POST /api/organiser/ruling?kind=disqualify&target=Blue");
  ok({"announce", "Hello", "--config", "cup.yaml"});
  // Neither a team's own choice nor an action that is refused is listed.
  got(blue, "POST /api/final");
  EXPECT_EQ(ask(siti, "POST /api/organiser/rename?team=Blue&name=Red").status, 400);

  const std::string user =
      shell("printf %s \"$(id -un 2>/dev/null || true)\" | sed 's/^[0-9]*$/user &/'").out;
  EXPECT_EQ(deeds(), (Words{user + " announce", "Siti ruling", "Siti final", "Siti extend",
                            "organiser invite", user + " invite", user + " invite"}));
  EXPECT_EQ(got(siti, "GET /api/organiser")["actions"], json({"actions", "--config", "cup.yaml"}));
  EXPECT_THAT(sql("SELECT details FROM actions WHERE action = 'extend'"), HasSubstr("2999-02-01"));
}

TEST_F(Staff, ANoticeIsShownToAllUntilItIsTakenBack) {
  open();
  ok({"announce", "The", "lab", "is", "shut", "--config", "cup.yaml"});
  const Json second = got(organiser, "POST /api/organiser/announce?text=Good+luck")["id"];
  EXPECT_EQ(got("", "GET /api/contest")["notices"][0]["text"], "The lab is shut");
  ok({"announce", "--undo", "1", "--config", "cup.yaml"});
  const Json left = got(blue, "GET /api/contest")["notices"];
  ASSERT_EQ(left.size(), 1);
  EXPECT_EQ(left[0]["id"], second);
  EXPECT_EQ(ask(organiser, "POST /api/organiser/announce?undo=1").status, 400);
  EXPECT_EQ(ask(organiser, "POST /api/organiser/announce?text=%20").status, 400);
}

}  // namespace
}  // namespace congkak::test

// What the site tells a bot's author who has nothing but a browser.

#include "tests/hosting/hosted_cup.hpp"

namespace congkak::test {
namespace {

using Offers = HostedCup;

TEST_F(Offers, AreWhatABotCanReallyUse) {
  open();
  const auto languages = by("name", got("", "GET /api/languages"));
  EXPECT_THAT(shell("python3 --version").out,
              HasSubstr(" " + languages.at("Python")["version"].get<std::string>()));
  EXPECT_EQ(languages.at("C++")["program"], "c++");

  // An upload reports the packages that it sees.
  const Json seen = upload(blue, R"(import importlib.metadata as m, sys
sys.exit("%d packages" % len({one.metadata["Name"] for one in m.distributions()} - {None})))");
  EXPECT_THAT(seen["reason"].get<std::string>(),
              HasSubstr("'" + std::to_string(languages.at("Python")["packages"].size()) + " pack"));
  EXPECT_THAT(upload(blue, "import nummpy\n")["reason"].get<std::string>(),
              AllOf(HasSubstr("The module 'nummpy' is not among"), Not(HasSubstr("bot.yaml"))));
}

}  // namespace
}  // namespace congkak::test

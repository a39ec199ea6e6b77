#include <set>

#include "tests/authors/author.hpp"

namespace congkak::test {
namespace {

class Cases : public Author {};

TEST_F(Cases, CoverEverySituationOfTheManualAndRepeatForASeed) {
  std::set<std::string> found;
  for (const char* rules :
       {"standard", "holes=3,seeds=3,lap=yes,rounds=3,end=side_empty", "kalah,end=mover_empty"}) {
    for (const Json& one : json({"cases", "--rules", rules, "--count", "1"}))
      found.insert(one["situation"].get<std::string>());
  }
  EXPECT_EQ(found.size(), 32U);
  const std::string manual = contents(source_file("docs/rules.md"));
  for (const std::string& situation : found)
    EXPECT_THAT(manual, testing::HasSubstr("`" + situation + "`"));
  const Words words{"cases", "--count", "1", "--seed", "a"};
  EXPECT_EQ(ok(words), ok(words));
  EXPECT_NE(ok(words), ok({"cases", "--count", "1", "--seed", "b"}));
}

TEST_F(Cases, PassThePythonStarterAndCatchOneThatMisSowsLargeHandfuls) {
  ok({"new", "bot", "--lang", "python"});
  const auto failures = [&](const std::string& rules) {
    folder().write("cases.json",
                   ok({"cases", "--rules", rules, "--count", "3", "--format", "json"}));
    const Finished finished = shell("PYTHONPATH=bot python3 " +
                                    source_file("tests/authors/play_cases.py") + " cases.json");
    EXPECT_EQ(finished.status, 0) << finished.err;
    return finished.out;
  };
  for (const char* rules :
       {"standard", "langkawi", "holes=4,seeds=3,lap=yes,rounds=3,end=side_empty",
        "opening=sequential,capture=always", "kalah", "holes=4,relay=no,end=mover_empty"})
    EXPECT_EQ(failures(rules), "") << rules;
  folder().write("bot/rules.py", contents(folder() / "bot/rules.py") + R"(
def lift(self, seat, cell, rightly=_Sowing.lift):
    rightly(self, seat, cell)
    if self.held[seat] >= 15:
        self.next[seat] = cell
_Sowing.lift = lift
)");
  EXPECT_THAT(failures("standard"), testing::HasSubstr("one-lap"));
}

}  // namespace
}  // namespace congkak::test

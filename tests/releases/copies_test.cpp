#include "tests/releases/release.hpp"

namespace congkak::test {
namespace {

using testing::HasSubstr;

class ReleasedCopies : public Release {
 protected:
  void upgrade() const { arena.ok({"retire", "middle"}); }
};

TEST_P(ReleasedCopies, AreWatchedForDamageOnceTheDatabaseIsUpgraded) {
  upgrade();
  ASSERT_EQ(arena.shell("echo '# changed' | tee -a results/*-submissions/*/last.py").status, 0);
  EXPECT_THAT(arena.congkak({"verify"}).out, HasSubstr("last.py has changed"));
  EXPECT_THAT(arena.congkak({"run", "rounds.yaml", "--name", "again"}).err,
              HasSubstr("the stored copy of 'last' is damaged"));
  arena.ok({"submit", "last.py"});
  arena.ok({"verify"});
}

TEST_P(ReleasedCopies, NeedNotBeThereForTheUpgrade) {
  std::filesystem::rename(arena.database() + "-submissions", arena.folder() / "elsewhere");
  upgrade();
  EXPECT_THAT(arena.congkak({"verify"}).out, HasSubstr("is missing"));
  std::filesystem::rename(arena.folder() / "elsewhere", arena.database() + "-submissions");
  arena.ok({"run", "rounds.yaml", "--name", "again"});
}

INSTANTIATE_TEST_SUITE_P(Releases, ReleasedCopies, kReleases);

}  // namespace
}  // namespace congkak::test

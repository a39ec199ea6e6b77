// Other users of the machine cannot read seeds, tokens or entrants' code.

#include <sys/stat.h>

#include <filesystem>

#include <fmt/format.h>

#include "tests/contest/lecturer.hpp"
#include "tests/support/served.hpp"

namespace congkak::test {
namespace {

namespace fs = std::filesystem;
using testing::Each;
using testing::Pair;

class PrivateFiles : public Lecturer {
 protected:
  /// The widest umask, which the commands inherit.
  void SetUp() override { usual_umask_ = ::umask(0); }
  void TearDown() override { ::umask(usual_umask_); }

  void take_entries() const {
    folder().write("cup.yaml", kSettings + std::string("stages: [{name: final, games: 2}]\n"));
    folder().write("download/Blue.py", in_python("blue"));
    folder().write("download/Red.py", in_python("red"));
    ok({"submit", "--all", "download", "--config", "cup.yaml"});
  }

  /// In octal, as `chmod` takes it.
  std::string mode_of(const fs::path& path) const {
    const auto mode = fs::status(folder().path() / path).permissions() & fs::perms::all;
    return fmt::format("{:o}", static_cast<unsigned>(mode));
  }

  std::map<std::string, std::string> modes_in(const std::string& name) const {
    std::map<std::string, std::string> modes;
    for (const auto& entry : fs::directory_iterator(folder() / name))
      modes[entry.path().filename()] = mode_of(entry.path());
    return modes;
  }

  /// Those of the database's files while a host has them open.
  std::map<std::string, std::string> modes_while_hosting() const {
    const Served host(*this, {"cup.yaml"}, "host");
    return modes_in("results");
  }

  static std::map<std::string, std::string> expected(const char* file, const char* folder) {
    return {{"arena.db", file},      {"arena.db-wal", file},    {"arena.db-shm", file},
            {"arena.db-lock", file}, {"arena.db-host", folder}, {"arena.db-submissions", folder}};
  }

 private:
  mode_t usual_umask_ = 0;
};

TEST_F(PrivateFiles, ANewDatabaseIsItsOwnersAlone) {
  take_entries();
  EXPECT_EQ(mode_of("results"), "700");
  fs::permissions(folder() / "results", fs::perms::all);
  EXPECT_EQ(modes_while_hosting(), expected("600", "700"));
}

TEST_F(PrivateFiles, AnOpenOneIsClosedByTheNextCommandThatWrites) {
  take_entries();
  ASSERT_EQ(shell("mkdir results/arena.db-host && chmod -R a+rwX results").status, 0);
  ok({"bots"});
  EXPECT_EQ(mode_of("results/arena.db"), "666");
  ok({"retire", "Red"});
  EXPECT_THAT(modes_in("results"), Each(Pair(testing::_, testing::EndsWith("00"))));
  EXPECT_EQ(mode_of("results"), "777");
}

TEST_F(PrivateFiles, AFolderThatIsMadeForAGroupSharesThemWithThatGroup) {
  ASSERT_EQ(shell("mkdir -m 2770 results").status, 0);
  take_entries();
  EXPECT_EQ(modes_while_hosting(), expected("660", "770"));

  // A folder that all can enter is not one, though many a project's folder has the bit.
  ASSERT_EQ(shell("chmod o+rx results").status, 0);
  EXPECT_EQ(modes_while_hosting(), expected("600", "700"));
}

TEST_F(PrivateFiles, SoAreTranscriptsFeedbackAndExportedSources) {
  take_entries();
  ok({"run", "cup.yaml", "--transcripts", "said"});
  EXPECT_EQ(sql("SELECT count(*), sum(reason = 'finished') FROM games"), "2,2");
  EXPECT_EQ(mode_of("said"), "700");

  ASSERT_EQ(shell("mkdir pages sources").status, 0);
  ok({"feedback", "pages", "--games", "0", "--config", "cup.yaml"});
  EXPECT_THAT(modes_in("pages"),
              testing::ElementsAre(Pair("Blue.html", "600"), Pair("Red.html", "600")));
  ok({"similar", "--export", "sources", "--config", "cup.yaml"});
  EXPECT_EQ(mode_of("sources"), "700");
}

}  // namespace
}  // namespace congkak::test

#include "arena/store/database.hpp"

#include <sys/wait.h>

#include <csignal>

#include <sqlite3.h>

#include "arena/store/run_lock.hpp"
#include "arena/store/schema.hpp"
#include "tests/releases/release.hpp"
#include "tests/support/served.hpp"

namespace congkak::test {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::HasSubstr;

class ReleasedDatabase : public Release {
 protected:
  /// `wrapper` is a command that runs congkak.
  void expect_same_outputs(const std::vector<std::string>& wrapper = {}) const {
    for (const json& one : outputs_of("command")) {
      std::vector<std::string> command = wrapper;
      command.push_back(product_program("congkak"));
      for (const json& word : one["command"]) command.push_back(word);
      command.insert(command.end(), {"--format", "json"});
      const Finished done = run(command, {.dir = arena.folder().path()});
      ASSERT_EQ(done.status, 0) << one["command"] << done.err;
      expect_kept(one["output"], json::parse(done.out), one["command"].dump());
    }
  }

  static void expect_same_routes(const Served& server) {
    for (const json& one : outputs_of("route"))
      expect_kept(one["output"], json::parse(server.get(one["route"]).body), one["route"]);
  }

  std::map<std::string, std::string> files() const {
    std::map<std::string, std::string> all;
    for (const auto& entry : fs::recursive_directory_iterator(arena.folder() / "results")) {
      all[entry.path()] = entry.is_regular_file() ? contents(entry.path()) : "";
    }
    return all;
  }

  /// Of the file itself, past the gate.
  std::string raw(const std::string& query, const std::string& file = "results/arena.db") const {
    return run({"sqlite3", arena.folder() / file, query}).out;
  }

  bool is_upgraded() const {
    return std::stoi(raw("PRAGMA user_version")) == arena::newest_schema_version();
  }
};

TEST_P(ReleasedDatabase, IsReadAsItWasAndLeftUnchanged) {
  const auto before = files();
  expect_same_outputs();
  expect_same_routes(Served(arena, {"--private"}));
  arena.ok({"report", "site"});
  arena.ok({"run", "unfinished.yaml", "--dry-run"});
  EXPECT_TRUE(files() == before);
}

TEST_P(ReleasedDatabase, IsReadInAReadOnlyFolder) {
  // Root would write there all the same, unless it gives up its right to.
  std::vector<std::string> wrapper;
  if (::geteuid() == 0)
    wrapper = {"setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"};
  const auto in_folder = [&](std::vector<std::string> command) {
    command.insert(command.begin(), wrapper.begin(), wrapper.end());
    return run(command, {.dir = arena.folder().path()});
  };
  in_folder({"chmod", "-R", "a-w", "results"});
  ASSERT_NE(in_folder({"touch", "results/new"}).status, 0);
  expect_same_outputs(wrapper);
  EXPECT_EQ(
      in_folder({product_program("congkak"), "merge", "results/arena.db", "--db", "all.db"}).status,
      0);
  EXPECT_THAT(in_folder({product_program("congkak"), "retire", "last"}).err,
              HasSubstr("read-only"));
  in_folder({"chmod", "-R", "u+w", "results"});
}

TEST_P(ReleasedDatabase, IsMergedFromWithoutAChange) {
  const auto before = files();
  arena.ok({"merge", "results/arena.db", "--db", "all.db"});
  EXPECT_TRUE(files() == before);
  for (const char* query :
       {"SELECT * FROM games ORDER BY tournament, south, north, round, number, status",
        "SELECT count(*), sum(value), sum(step), sum(hole) FROM verdicts",
        "SELECT bot, detail, output FROM faults ORDER BY 1, 2"}) {
    const auto rows_in = [&](const std::string& file) {
      json rows = json::parse(arena.ok({"sql", query, "--db", file, "--format", "json"}));
      for (json& row : rows) {
        for (const char* renumbered : {"id", "south_version", "north_version"})
          row.erase(renumbered);
      }
      return rows;
    };
    EXPECT_EQ(rows_in("all.db"), rows_in("results/arena.db")) << query;
  }
}

TEST_P(ReleasedDatabase, IsUpgradedWholeByACommandThatWrites) {
  const Served server(arena, {"--private"});
  expect_same_routes(server);
  arena.ok({"retire", "middle"});  // it is retired already
  EXPECT_TRUE(is_upgraded());
  EXPECT_EQ(arena.shell("find results/* -maxdepth 0 -perm /077").out, "");
  expect_same_outputs();
  expect_same_routes(server);
  EXPECT_EQ(arena.sql("SELECT min((v.step, v.hole) = (a.step, a.hole)), count(*) = count(v.step) "
                      "FROM verdicts v JOIN answers a USING (game, answer)"),
            "1,1");
  arena::Database::open_to_write(arena.folder() / "new.db");
  const std::string schema = "SELECT sql FROM sqlite_schema ORDER BY name";
  EXPECT_EQ(raw(schema), raw(schema, "new.db"));
}

TEST_P(ReleasedDatabase, IsServedAnewWhenAnOlderReleaseChangesIt) {
  const Served server(arena, {"--private"});
  EXPECT_THAT(server.get("/api/site").body, HasSubstr("\"swiss\""));
  raw("UPDATE tournament SET name = 'renamed' WHERE name = 'swiss'");
  EXPECT_THAT(server.get("/api/site").body, HasSubstr("\"renamed\""));
}

TEST_P(ReleasedDatabase, IsNotUpgradedByARefusedRunOrUnderAnOlderOne) {
  const auto before = files();
  arena.folder().write("waiter.py", "# another bot now\n");
  EXPECT_EQ(arena.congkak({"run", "unfinished.yaml"}).status, 2);
  const arena::RunLock older_run(arena.database(), "league");
  EXPECT_THAT(arena.congkak({"retire", "last"}).err, HasSubstr("an older congkak is running"));
  EXPECT_TRUE(files() == before);
}

TEST_P(ReleasedDatabase, PlaysOnWithItsSubmissions) {
  const std::string earlier =
      "SELECT * FROM games WHERE id <= " + arena.sql("SELECT max(id) FROM games");
  const std::string before = arena.sql(earlier);
  arena.ok({"run", "unfinished.yaml"});
  EXPECT_EQ(
      arena.sql(
          "SELECT count(*), sum(reason = 'finished') FROM games WHERE tournament = 'unfinished'"),
      "12,12");
  EXPECT_EQ(arena.sql(earlier), before);
  // They are the games that the release itself would have played, from the same openings.
  for (const json& one : outputs_of("resumed"))
    EXPECT_EQ(json::parse(arena.ok({"sql", one["resumed"], "--format", "json"})), one["output"]);
  EXPECT_THAT(arena.ok({"submit", "last.py"}), HasSubstr("unchanged"));

  // A game that is played again is still the same game.
  const std::string first = arena.sql("SELECT min(id) FROM games WHERE tournament = 'rounds'");
  arena.ok({"void", first});
  arena.ok({"run", "rounds.yaml"});
  EXPECT_EQ(arena.sql("SELECT moves FROM games ORDER BY id DESC LIMIT 1"),
            arena.sql("SELECT moves FROM games WHERE id = " + first));
  for (const std::string name : {"swiss", "knockout", "sprt", "faults"}) {
    EXPECT_THAT(arena.congkak({"run", name + ".yaml"}).err, HasSubstr("already finished")) << name;
  }
  arena.ok({"verify"});
}

int statements_to_live = 0;

int die_after_some_statements(sqlite3* connection, const char** /*error*/, const void* /*api*/) {
  const auto count = [](unsigned, void*, void*, void*) {
    return --statements_to_live == 0 ? std::raise(SIGKILL) : 0;
  };
  return sqlite3_trace_v2(connection, SQLITE_TRACE_PROFILE, count, nullptr);
}

TEST_P(ReleasedDatabase, SurvivesAKillAnywhereInItsUpgrade) {
  const std::string schema = "SELECT sql FROM sqlite_schema ORDER BY name; PRAGMA user_version";
  const std::string before = raw(schema);
  int kills = 0;
  // After each statement that changes the schema, then now and again while the games are summed.
  for (int statements = 1; !is_upgraded(); ++kills, statements += kills < 80 ? 1 : 11) {
    ASSERT_EQ(raw(schema), before) << kills;
    ASSERT_LT(kills, 500);
    const int child = ::fork();
    if (child == 0) {
      statements_to_live = statements;
      sqlite3_auto_extension(reinterpret_cast<void (*)()>(die_after_some_statements));
      arena::Database::open_to_write(arena.database());
      ::_exit(0);
    }
    int status = 0;
    ::waitpid(child, &status, 0);
    ASSERT_TRUE(WIFSIGNALED(status) || is_upgraded());
  }
  EXPECT_GT(kills, 10);
  expect_same_outputs();
}

INSTANTIATE_TEST_SUITE_P(Releases, ReleasedDatabase, kReleases);

}  // namespace
}  // namespace congkak::test

#include "tests/hosting/hosted_cup.hpp"

namespace congkak::test {
namespace {

/// Looks three choices ahead, and leaves out captures. `choose` picks from `legal` by `value`.
std::string sowing_bot(const std::string& choose) {
  return R"(import random, sys
def value(cells, hole, depth=3):
    cells, at = cells[:], hole - 1
    hand, cells[at] = cells[at], 0
    for _ in range(hand):
        at = (at + 1) % 9
        cells[at] += 1
    taken, cells[4] = cells[4], 0
    if at != 4:
        cells = cells[5:] + [0] + cells[:4]
    replies = [value(cells, h + 1, depth - 1) for h in range(4) if cells[h] and depth > 1]
    return taken + (1 if at == 4 else -1) * max(replies, default=0)
for line in sys.stdin:
    word, *pairs = line.split()
    field = dict(pair.split("=") for pair in pairs)
    if word == "congkak":
        print("ready", flush=True)
    if word == "game":
        random.seed(field["seed"])
    if word == "go":
        cells = [int(n) for n in f"{field['mine']},0,{field['theirs']}".split(",")]
        legal = [int(hole) for hole in field["legal"].split(",")]
        print(f"move id={field['id']} hole={)" +
         choose + R"(}", flush=True)
)";
}

class LadderScale : public HostedCup {
 protected:
  static constexpr int kGames = 100;
  static constexpr const char* kBronze = "{name: bronze, command: congkak-bot-greedy}";

  void host_with(const std::string& references) {
    folder().write("cup.yaml",
                   "name: cup\nrules: holes=4,seeds=3\nopenings: {random: 3}\nscoring: seeds\n"
                   "seed: long-enough-to-be-a-safe-one\ntime: {move_ms: 60000, startup_ms: 60000}\n"
                   "ladder: {games: " +
                       std::to_string(kGames) + "}\n" +
                       (references.empty() ? "" : "references: [" + references + "]\n"));
    start_host();
  }

  void await_games(const std::string& bot, int version) const {
    EXPECT_TRUE(eventually([&] {
      return sql("SELECT count(*) FROM standings WHERE bot = '" + bot + "' AND version = " +
                 std::to_string(version) + " AND games >= " + std::to_string(kGames)) == "1" &&
             got("", "GET /api/tournaments")[0]["state"] == "finished";
    })) << host->err();
  }

  /// Blue sends the same random bot twice. Only the second sees Red go from weak to strong.
  void change_the_field() const {
    upload(blue, sowing_bot("random.choice(legal)"));
    upload(red, sowing_bot("min(legal, key=lambda hole: value(cells, hole))"));
    await_games("Red", 1);
    upload(blue, sowing_bot("random.choice(legal)") + "# again\n");
    await_games("Blue", 2);
    upload(red, sowing_bot("max(legal, key=lambda hole: value(cells, hole))"));
    await_games("Red", 2);
  }

  /// How far the team's second version is rated above its first, as a share of their two errors.
  double progress_of(const std::string& token) const {
    const Json team = got(token, "GET /api/team");
    const Json& versions = team["versions"];
    EXPECT_FALSE(team["ratings"].empty());
    for (const Json& point : team["ratings"])
      EXPECT_EQ(point["elo"], versions[2 - point["version"].get<int>()]["elo"]);
    return (versions[0]["elo"].get<double>() - versions[1]["elo"].get<double>()) /
           (versions[0]["error"].get<double>() + versions[1]["error"].get<double>());
  }

  std::map<std::string, Json> ladder() const { return by("bot", got("", "GET /api/standings")); }
};

TEST_F(LadderScale, TheSameCodeGetsTheSameRatingAndALaterReferenceMovesNothing) {
  prepare();
  host_with(kBronze);
  change_the_field();
  EXPECT_LT(std::abs(progress_of(blue)), 1);
  EXPECT_GT(progress_of(red), 0.3);
  EXPECT_EQ(ladder().at("bronze")["elo"], 1500);
  // Blue's second version did not get the openings that its first had against the same opponent.
  EXPECT_EQ(
      sql("SELECT min(differ) FROM (SELECT avg(a.opening != b.opening) > 0.5 AS differ "
          "FROM game a JOIN game b USING (second, number) JOIN bots x ON x.version_id = a.first "
          "JOIN bots y ON y.version_id = b.first WHERE x.bot = y.bot AND x.version < y.version "
          "GROUP BY a.first, second)"),
      "1");

  host->signal(SIGINT);
  host->wait();
  host_with(std::string(kBronze) + ", {name: gold, command: congkak-bot-alphabeta --depth 6}");
  await_games("gold", 1);
  EXPECT_EQ(ladder().at("bronze")["elo"], 1500);
  EXPECT_GT(ladder().at("gold")["elo"], 1500);
  ok({"verify"});

  ok({"disqualify", "Red", "--tournament", "cup/ladder", "--config", "cup.yaml"});
  EXPECT_EQ(
      sql("SELECT DISTINCT bot FROM version_rating JOIN bots USING (version_id) WHERE bot = 'Red'"),
      "");
}

TEST_F(LadderScale, WithoutReferencesTheVersionsStillShareOne) {
  prepare();
  host_with("");
  change_the_field();
  EXPECT_LT(std::abs(progress_of(blue)), 1);
  EXPECT_GT(progress_of(red), 0.3);
  EXPECT_NEAR(ladder().at("Blue")["elo"].get<double>() + ladder().at("Red")["elo"].get<double>(),
              3000, 0.1);
}

}  // namespace
}  // namespace congkak::test

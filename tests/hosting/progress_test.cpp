#include <sched.h>
#include <sys/resource.h>

#include <filesystem>

#include "arena/contest/actions/analysis_actions.hpp"
#include "arena/contest/actions/denied.hpp"
#include "arena/games/cores.hpp"
#include "tests/hosting/hosted_cup.hpp"

namespace congkak::test {
namespace {

/// Beside other tests, the host's threads of low priority get a tenth of a core.
constexpr std::chrono::minutes kPatienceInBackground{4};

class Progress : public HostedCup {
 protected:
  /// Blue plays its first legal hole. It loses most games to gold.
  void open_with_references() {
    prepare();
    folder().write("cup.yaml", kSettings + std::string(R"(
scoring: seeds
ladder: {games: 60}
references: [{name: gold, command: congkak-bot-alphabeta --depth 6}]
)"));
    start_host();
    upload(blue, in_python());
    await_ladder(blue, 1);
  }

  std::string lost_on_ladder(const std::string& columns) const {
    return sql("SELECT " + columns +
               " FROM games WHERE tournament = 'cup/ladder' AND winner = 'gold'");
  }

  /// The threads for losses and for comparisons are the only ones with a lower priority.
  void check_background_threads() const {
    const int usual = ::getpriority(PRIO_PROCESS, static_cast<id_t>(host->pid()));
    if (usual == 19 || arena::usable_core_count() < 2) return;
    int lowered = 0;
    for (const auto& task :
         std::filesystem::directory_iterator("/proc/" + std::to_string(host->pid()) + "/task")) {
      const int thread = std::stoi(task.path().filename());
      if (::getpriority(PRIO_PROCESS, static_cast<id_t>(thread)) <= usual) continue;
      ++lowered;
      cpu_set_t cores;
      ASSERT_EQ(::sched_getaffinity(thread, sizeof cores, &cores), 0);
      EXPECT_EQ(CPU_COUNT(&cores), std::max(1, arena::usable_core_count() / 4));
    }
    EXPECT_EQ(lowered, 2);
  }

  void stop_host() {
    host->signal(SIGINT);
    EXPECT_EQ(host->wait().status, 130);
    host.reset();
  }

  void check_losses_and_analyses() {
    ASSERT_TRUE(eventually([&] { return sql("SELECT sum(done) FROM analysis") == "5"; },
                           kPatienceInBackground));
    const Json page = got(blue, "GET /api/team/losses");
    EXPECT_EQ(page["lost"].dump(), lost_on_ladder("count(*)"));
    for (std::size_t i = 0; i < 6; ++i) {
      const Json& loss = page["losses"].at(i);
      EXPECT_EQ(loss["decision"].is_object(), i < 5) << loss;
      EXPECT_LT(loss["my_home"], loss["their_home"]);
      EXPECT_LT(loss["pair_lead"], 0);
    }
    EXPECT_EQ(sql("SELECT count(*) FROM verdicts"), "0") << "the contest's goal is seeds";

    const std::string id = page["losses"][5]["id"].dump(), route = "/api/analyses/" + id;
    EXPECT_EQ(got(blue, "GET " + route)["state"], "offered");
    EXPECT_EQ(ask(red, "POST " + route).status, 404);
    got(blue, "POST " + route);
    awaited(blue, route, {"done"});
    const Json replay = got(blue, "GET /api/game?id=" + id);
    EXPECT_EQ(replay["judged_by"], "seeds");
    EXPECT_NE(replay["decision"]["cause"], "unproved");
  }

  /// With the host stopped, nothing leaves the queue.
  void check_limits_of_analyses() {
    stop_host();
    const auto db = arena::Database::open_to_write(database());
    const std::int64_t team = db->number("SELECT id FROM team WHERE name = 'Blue'").value();
    const auto games = db->list<std::int64_t>(R"sql(
        SELECT id FROM games WHERE winner = 'gold'
          AND id NOT IN (SELECT game_id FROM analysis WHERE asked NOT NULL))sql");
    const auto is_taken = [&](std::size_t i) {
      try {
        arena::ask_for_analysis(*db, team, games.at(i));
        return true;
      } catch (const arena::Denied& denied) {
        EXPECT_EQ(denied.cause, arena::Denied::Cause::too_often);
        return false;
      }
    };
    for (std::size_t i = 0; i < 4; ++i) EXPECT_EQ(is_taken(i), i < 3) << i;
    // One of the hour's thirty was asked for before.
    for (std::size_t i = 3; i < 30; ++i) {
      db->query("UPDATE analysis SET done = TRUE").run();
      EXPECT_EQ(is_taken(i), i < 29) << i;
    }
  }
};

TEST_F(Progress, ATeamLearnsWhatItBeatsWhereItFaultsAndWhyItLost) {
  open_with_references();
  const Json on_ladder = got("", "GET /api/bot?name=Blue")["results"][0]["opponents"][0];
  Json progress = got(blue, "GET /api/team/progress");
  EXPECT_EQ(progress["faults"], Json::array());
  const Json gold = progress["references"].at(0);
  EXPECT_EQ(Json({gold["games"], gold["score"], gold["beats"], gold["verdict"]}),
            Json({on_ladder["games"], on_ladder["score"], false, "weaker"}));
  challenge(blue, "gold");
  EXPECT_EQ(got(blue, "GET /api/team/progress")["references"][0]["games"],
            gold["games"].get<int>() + 2);
  check_losses_and_analyses();

  // The check's seeds are fixed, and none of them is such a one.
  upload(blue, in_python() +
                   "    if word == 'game' and int(field['seed']) % 100 > 77:\n"
                   "        sys.exit(1)\n");
  await_ladder(blue, 2);
  progress = got(blue, "GET /api/team/progress");
  const Json crashes = progress["faults"].at(0);
  EXPECT_EQ(progress["version"], 2);
  EXPECT_EQ(crashes["faults"].dump() + "," + crashes["first_game"].dump(),
            sql("SELECT count(*), min(game) FROM faults WHERE reason = 'crash'"));
  EXPECT_EQ(got(blue, "GET /api/team/losses?version=1&page=2")["losses"][0]["reason"], "finished");
  EXPECT_EQ(got(blue, "GET /api/team/losses")["versions"], Json({2, 1}));
  EXPECT_EQ(ask(blue, "GET /api/team/losses?version=3").status, 404);
  check_limits_of_analyses();
}

TEST_F(Progress, AFinalVersionIsComparedWithTheBundledBotsOnce) {
  open("uploads: {max_mb: 100}\n");  // A sanitizer makes the program large.
  const auto leads_after = [&](int compared) {
    Json found;
    EXPECT_TRUE(eventually(
        [&] {
          found = got(organiser, "GET /api/organiser/leads");
          return found["compared"] == compared;
        },
        kPatienceInBackground))
        << host->err();
    return found["leads"];
  };
  upload(blue, contents(product_program("congkak-bot-greedy")), "mine");
  got(blue, "POST /api/final?version=1");
  const Json lead = leads_after(1).at(0);
  EXPECT_EQ(Json({lead["team"], lead["version"], lead["bundled"]}),
            Json({"Blue", 1, "congkak-bot-greedy"}));

  check_background_threads();

  // A second comparison would put the real number back.
  stop_host();
  arena::Database::open_to_write(database())->query("UPDATE comparison SET same = 0.125").run();
  start_host();
  upload(red, in_python());
  got(red, "POST /api/final?version=1");
  const Json leads = leads_after(2);
  ASSERT_EQ(leads.size(), 1U) << leads;
  EXPECT_EQ(leads[0]["same"], 0.125);
}

}  // namespace
}  // namespace congkak::test

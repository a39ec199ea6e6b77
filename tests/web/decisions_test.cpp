#include <set>

#include <nlohmann/json.hpp>

#include "tests/support/served.hpp"

namespace congkak::test {
namespace {

/// Two random bots on a board so small that the solver proves every choice.
class Decisions : public testing::Test, public Arena {
 protected:
  std::vector<nlohmann::json> analysed_games(const std::string& settings, const std::string& goal) {
    run("games: 60\nseed: same\nsandbox: off\ntime: {move_ms: 600000, startup_ms: 600000}\n"
        "bots: [{name: a, command: congkak-bot-random}, {name: b, command: congkak-bot-random}]\n" +
        settings);
    ok({"analyze", "--goal", goal, "--memory", "64M"});
    const Served server(*this);
    std::vector<nlohmann::json> lost;
    for (int id = 1; id <= 60; ++id) {
      auto game = nlohmann::json::parse(server.get("/api/game?id=" + std::to_string(id)).body);
      if (game["result"] != "draw") lost.push_back(std::move(game));
    }
    return lost;
  }

  /// The choices of a game's loser that have a verdict.
  static std::vector<nlohmann::json> losers_verdicts(const nlohmann::json& game) {
    std::vector<nlohmann::json> own;
    for (const auto& verdict : game["verdicts"]) {
      if (verdict["seat"] != game["result"]) own.push_back(verdict);
    }
    return own;
  }

  std::string in_terminal(const nlohmann::json& game) const {
    return ok({"analyze", game["id"].dump(), "--memory", "64M"});
  }

  /// Checks each loss against its verdicts. Returns `guess` if a guess decided any, and the losers'
  /// seats in the games that were decided in a step in which both erred.
  std::set<std::string> check_losses(const std::string& rules) {
    const auto games = analysed_games("rules: " + rules + "\n", "win");
    const std::string shared_steps = sql(R"sql(
    SELECT ',' || group_concat(game || '/' || step) || ',' FROM (
      SELECT game, step FROM verdicts WHERE verdict = 'mistake' GROUP BY 1, 2 HAVING count(*) = 2))sql");
    std::set<std::string> told;
    for (const auto& game : games) {
      const auto& decision = game["decision"];
      const auto last = losers_verdicts(game).back();
      const bool is_mistake = last["value"] < last["best_value"];
      EXPECT_EQ(decision["cause"], is_mistake ? "mistake" : "guess") << game["id"];
      EXPECT_EQ(decision["answer"], is_mistake ? last["answer"] : nullptr) << game["id"];
      const std::string step = decision["step"].dump(), loser = last["seat"];
      if (!is_mistake && told.insert("guess").second) {
        EXPECT_THAT(in_terminal(game), testing::HasSubstr("A blind guess at step " + step));
      }
      if (shared_steps.find("," + game["id"].dump() + "/" + step + ",") != std::string::npos &&
          told.insert(loser).second) {
        EXPECT_THAT(in_terminal(game), testing::HasSubstr("Decided at step " + step + ": " +
                                                          game[loser].get<std::string>()));
      }
    }
    return told;
  }
};

TEST_F(Decisions, TheLosersMistakeIsFoundAlsoWhenBothErrInOneStep) {
  EXPECT_THAT(check_losses("holes=4,seeds=2"), testing::IsSupersetOf({"north", "south"}));
}

TEST_F(Decisions, ASoundBlindChoiceThatLosesIsAGuess) {
  EXPECT_THAT(check_losses("holes=3,seeds=4"), testing::Contains("guess"));
}

TEST_F(Decisions, BySeedsItIsTheCostliestMistakeOrTheOpening) {
  std::set<std::string> causes;
  for (const auto& game : analysed_games(
           "rules: holes=3,seeds=3,opening=sequential\nscoring: seeds\nopenings: {random: 2}\n",
           "seeds")) {
    if (game["verdicts"].empty()) continue;
    double most_lost = 0;
    bool had_a_chance = false;
    for (const auto& verdict : losers_verdicts(game)) {
      const double best = verdict["best_value"], chosen = verdict["value"];
      most_lost = std::max(most_lost, (best - chosen) / 2);
      had_a_chance |= best >= 0;
    }
    const auto& decision = game["decision"];
    EXPECT_EQ(game["judged_by"], "seeds");
    EXPECT_EQ(decision["cause"], had_a_chance ? "mistake" : "opening") << game["id"];
    EXPECT_EQ(decision["seeds_lost"], most_lost > 0 ? nlohmann::json(most_lost) : nullptr);
    causes.insert(decision["cause"].get<std::string>());
  }
  EXPECT_THAT(causes, testing::ElementsAre("mistake", "opening"));
}

}  // namespace
}  // namespace congkak::test

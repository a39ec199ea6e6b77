#include <set>

#include <fmt/format.h>

#include "arena/contest/similarity/agreement.hpp"
#include "engine/rules/random.hpp"
#include "tests/contest/lecturer.hpp"

namespace congkak::test {

namespace {

TEST_F(Lecturer, DisguisedCopiesRankAboveEveryHonestPair) {
  const Words designs{
      "search 1 0 low",     "search 1 1 high",   "search 2 0 high",    "search 2 0.5 low",
      "search 3 0 low",     "search 3 0.3 high", "search 3 -0.3 seed", "search 4 0 seed",
      "search 4 1 low",     "search 5 0.2 high", "search 6 0 low",     "search 2 -0.5 seed",
      "sloppy 2 0.2 low",   "sloppy 5 0 high",   "clock 3 0.7 low",    "playouts 3 0 low",
      "playouts 20 0 high", "fullest 0 0 low",   "fullest 0 0 seed",   "emptiest 0 0 high",
      "again 0 0 low",      "again 0 0 high",    "starve 0 0 low",     "any 0 0 low",
      "any 0 0 seed",       "any 1 0 seed"};
  const std::string source = contents(source_file("tests/contest/designs.js"));
  const auto add = [&](const std::string& team, const std::string& design,
                       const std::string& disguise = "") {
    folder().write("class/" + team + "/bot.js", disguise + source);
    folder().write("class/" + team + "/bot.yaml", "command: node bot.js " + design);
  };
  for (std::size_t i = 0; i < designs.size(); ++i) add(fmt::format("team{}", i), designs[i]);
  add("copy-spaced", designs[5], " ");
  add("copy-of-the-clock", designs[14], "// all my own work\n");
  add("copy-of-playouts", designs[16], "const unused = 1;\n");
  folder().write_executable("class/copy-of-the-solver/engine",
                            contents(product_program("congkak-bot-solver")) + " ");
  configure("name: cup\ntime: {move_ms: 60000, startup_ms: 60000}\nstages: [{name: all}]");
  congkak(
      {"submit", "--all", "class", "--config", "cup.yaml", "--nodes", "100", "--move-ms", "60000"});

  const Finished done =
      congkak({"similar", "--config", "cup.yaml", "--move-ms", "1000", "--format", "json"});
  EXPECT_THAT(done.err, HasSubstr("leads, not proof"));
  const Json pairs = Json::parse(done.out);
  std::set<std::string> leads;
  for (int rank = 0; rank < 4; ++rank)
    leads.insert(pairs[rank]["first"].get<std::string>() + " " +
                 pairs[rank]["second"].get<std::string>());
  EXPECT_EQ(leads, (std::set<std::string>{"copy-spaced team5", "copy-of-the-clock team14",
                                          "copy-of-playouts team16",
                                          "copy-of-the-solver congkak-bot-solver"}));
  for (int rank = 0; rank < 8; ++rank) std::cout << pairs[rank] << '\n';

  ok({"similar", "--config", "cup.yaml", "--export", "sources"});
  EXPECT_EQ(contents(folder() / "sources/copy-spaced/bot.js"), " " + source);
  EXPECT_FALSE(exists(folder() / "sources/copy-of-the-solver/engine"));
}

TEST(Agreement, OfTwoPerfectBotsIsWellBelowThatOfACopy) {
  Random random(1);
  std::vector<arena::Probe> probes;
  std::vector<arena::ProbeAnswers> bots(10);
  for (int at = 0; at < 200; ++at) {
    const int best = 1 + random.below(6);
    // In a third of the positions two holes are equally good.
    probes.push_back(
        {State(parse_rules("opening=sequential")), HoleSet((at % 3 == 0 ? 3U : 1U) << best)});
    for (int bot = 0; bot < 10; ++bot) {
      const int hole = bot < 2                ? best
                       : bot == 3             ? bots[2].back()[0]
                       : random.below(10) < 7 ? random.hole(probes.back().best)
                                              : 1 + random.below(7);
      bots[bot].push_back({hole, hole, hole});
    }
  }
  const auto pairs = arena::compare_answers(probes, bots);
  EXPECT_EQ(std::pair(pairs[0].first, pairs[0].second), std::pair(2, 3));
  const auto perfect =
      std::ranges::find_if(pairs, [](const auto& pair) { return pair.second == 1; });
  EXPECT_EQ(std::pair(perfect->same > 0.999, perfect->shared_mistakes), std::pair(true, 0));
  EXPECT_LT(perfect->beyond_strength, 0.8 * pairs[0].beyond_strength);
  std::cout << perfect->beyond_strength << " against " << pairs[0].beyond_strength << '\n';
}

}  // namespace

}  // namespace congkak::test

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
  add("copy-of-the-clock", designs[14] + " 1", "// all my own work\n");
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

/// Bots 0 and 1 are copies whose depth of search hangs on the clock. Bots 2 and 3 had the same
/// idea, but only 3 breaks its ties by chance. They vary about as often as the `clock` and
/// `fullest` designs do. The rest are strangers.
std::vector<arena::Agreement> compare_a_field_with_clocks(Random& random) {
  std::vector<arena::Probe> probes;
  std::vector<arena::ProbeAnswers> bots(10);
  const State start(parse_rules("opening=sequential"));
  for (int at = 0; at < 200; ++at) {
    const int best = 1 + random.below(7);
    probes.push_back({start, HoleSet(1U << best)});
    const auto choose = [&](int right_in_ten) {
      return random.below(10) < right_in_ten ? best : 1 + random.below(7);
    };
    const int shallow = choose(6), simple = choose(2);
    const int deep = at % 7 < 5 ? shallow : shallow == best ? 1 + best % 7 : best;
    const int tied = at % 7 == 0 ? 1 + simple % 7 : simple;
    for (int bot = 0; bot < 10; ++bot) {
      const int own = choose(bot - 2);
      for (int& hole : bots[bot].emplace_back()) {
        hole = bot < 2    ? (random.below(4) == 0 ? deep : shallow)
               : bot == 2 ? simple
               : bot == 3 ? (random.below(2) == 0 ? tied : simple)
                          : own;
      }
    }
  }
  return arena::compare_answers(probes, bots);
}

TEST(Agreement, OfCopiesThatUseTheClockLeadsWhateverTheClockSays) {
  Random random(1);
  int leads = 0;
  for (int field = 0; field < 200; ++field) {
    const auto pairs = compare_a_field_with_clocks(random);
    leads += pairs[0].first == 0 && pairs[0].second == 1;
  }
  EXPECT_GE(leads, 196);
  std::cout << "the copies lead in " << leads << " of 200 fields\n";
}

TEST(Agreement, IsNotLoweredByTheFaultsOfOneCopy) {
  // With only 50 positions answered in full, the steady answers alone decide.
  for (const int answered : {100, 50}) {
    Random random(1);
    std::vector<arena::Probe> probes;
    std::vector<arena::ProbeAnswers> bots(6);
    for (int at = 0; at < 200; ++at) {
      probes.push_back({State(parse_rules("opening=sequential")), HoleSet(1U << 1)});
      for (arena::ProbeAnswers& answers : bots) answers.emplace_back().fill(1 + random.below(7));
      // The copy dies during the last pass.
      bots[1].back() = bots[0].back();
      if (at >= answered) bots[1].back().back() = 0;
    }
    const auto pairs = arena::compare_answers(probes, bots);
    EXPECT_EQ(std::tuple(pairs[0].first, pairs[0].second, pairs[0].positions),
              std::tuple(0, 1, answered));
    EXPECT_GT(pairs[0].beyond_strength, 0.9);
  }
}

}  // namespace

}  // namespace congkak::test

// Entries as students send them.

#include <filesystem>

#include "arena/common/errors.hpp"
#include "arena/contest/intake/sources.hpp"
#include "tests/contest/lecturer.hpp"

namespace congkak::test {

namespace {

struct Form {
  std::string name;
  std::vector<Packed> files;
  std::string outcome;  ///< Its command; or a part of its refusal.
};

void PrintTo(const Form& form, std::ostream* out) { *out << form.name; }

const std::string kCmake =
    "cmake_minimum_required(VERSION 3.10)\nproject(bot C)\nadd_executable(player main.c)\n";
const std::string kMakefile = "player: main.o\n\tcc main.o -o player\n";

class AcceptedForm : public Lecturer, public testing::WithParamInterface<Form> {};

TEST_P(AcceptedForm, IsStartedAsItSays) {
  const Finished done = congkak(
      submitting({make_archive(folder() / "ali.zip", GetParam().files), "--format", "json"}));
  ASSERT_EQ(done.status, 0) << done.out;
  EXPECT_EQ(Json::parse(done.out)["command"], GetParam().outcome);
  EXPECT_THAT(done.err, HasSubstr("started by `" + GetParam().outcome + "`"));
  EXPECT_EQ(json(submitting({"ali.zip"}))["status"], "unchanged");
}

INSTANTIATE_TEST_SUITE_P(
    Entries, AcceptedForm,
    testing::Values(
        Form{"LoneScript", {{"work/mine.py", in_python()}}, "python3 mine.py"},
        Form{"AmongModules",
             {{"main.py", "import bot\n"}, {"bot.py", in_python()}, {"test.py", "import bot"}},
             "python3 main.py"},
        Form{"Capitals", {{"BOT.PY", in_python()}, {"util.py", ""}}, "python3 BOT.PY"},
        Form{"BesideAReport",
             {{"report.pdf", "%PDF"}, {"src/bot.js", in_javascript()}},
             "node bot.js"},
        Form{"JavaInAPackage",
             {{"src/my/cup/Bot.java", "package my.cup;\n" + in_java()},
              {"src/my/cup/Util.java", "package my.cup; class Util { /* void main( */ }"}},
             "java -cp classes my.cup.Bot"},
        Form{"JavaRenamedWithAMark",
             {{"Bot (2).java", "\xEF\xBB\xBF" + in_java()}},
             "java -cp . Bot"},
        Form{"JavaInLatin1", {{"Bot.java", "// versi\xF3n 2\n" + in_java()}}, "java -cp . Bot"},
        Form{"SourcesInC", {{"main.c", in_c()}, {"more.c", "int more;"}, {"plot.py", ""}}, "./bot"},
        Form{"Makefile", {{"Makefile", kMakefile}, {"main.c", in_c()}}, "./player"},
        Form{
            "Cmake",
            {{"CMakeLists.txt", kCmake}, {"main.c", in_c()}, {"build/CMakeCache.txt", "elsewhere"}},
            "./cmake-build/player"},
        Form{"Cargo",
             {{"Cargo.toml",
               "[package]\nname = \"crab\"\nversion = \"0.1.0\"\nedition = \"2021\"\n"},
              {"src/main.rs", in_rust()}},
             "./target/release/crab"}));

class RefusedForm : public Lecturer, public testing::WithParamInterface<Form> {};

TEST_P(RefusedForm, IsToldWhy) {
  const Json result = submit_zip("ali", GetParam().files);
  EXPECT_EQ(result["status"], "refused");
  EXPECT_THAT(result["reason"].dump(), HasSubstr(GetParam().outcome));
}

INSTANTIATE_TEST_SUITE_P(
    Entries, RefusedForm,
    testing::Values(
        Form{"TwoScripts",
             {{"bot.py", in_python()}, {"main.py", in_python()}},
             "'bot.py' and 'main.py'"},
        Form{"TwoLanguages",
             {{"bot.py", in_python()}, {"Bot.java", in_java()}},
             "'Bot.java' and 'bot.py'"},
        Form{"TwoArchives", {{"v1.zip", ""}, {"v2.zip", ""}}, "'v1.zip' and 'v2.zip'"},
        Form{"TwoPrograms",
             {{"Makefile", "all:\n\tcc main.c -o a\n\tcc main.c -o b\n"}, {"main.c", in_c()}},
             "'a' and 'b'"},
        Form{"OnlyAReport",
             {{"report.pdf", "%PDF"}},
             "no program or main was found in 'report.pdf'"},
        Form{"CmakesError",
             {{"CMakeLists.txt", kCmake + "add_executable(other gone.c)"}, {"main.c", in_c()}},
             "Cannot find source file"},
        Form{"MakesError",
             {{"Makefile", kMakefile}, {"main.c", "int main() { oops }"}},
             "main.c:1"}));

TEST_F(Lecturer, AZipInAZipBesideAReportIsUnpacked) {
  const std::string inner =
      contents(make_archive(folder() / "inner.zip", {{"bot.py", in_python("inner")}}));
  EXPECT_EQ(submit_zip("ali", {{"report.pdf", "%PDF"}, {"code.zip", inner}})["status"], "accepted");
  EXPECT_EQ(code_of("ali"), "code=inner");
}

TEST_F(Lecturer, WhatPlaysComesFromTheSourceThatWasSent) {
  folder().write("old/main.c", in_c("old"));
  folder().write("old/Bot.java", in_java("old"));
  ASSERT_EQ(shell("cd old && cc -c main.c && cc main.o -o player && javac Bot.java").status, 0);
  const auto stale = [&](const std::string& name) {
    return Packed{name, contents(folder() / ("old/" + name))};
  };
  const Packed source{"main.c", in_c("new")}, by_make{"bot.yaml", "build: make\ncommand: ./player"};
  const std::map<std::string, std::vector<Packed>> entries{
      {"object", {source, stale("main.o"), stale("player"), {"Makefile", kMakefile}}},
      {"no prerequisite",
       {source, stale("player"), by_make, {"Makefile", "player:\n\tcc main.c -o player\n"}}},
      {"class",
       {{"Bot.java", in_java("new")},
        stale("Bot.class"),
        {"bot.yaml", "build: test -f Bot.class || javac Bot.java\ncommand: java -cp . Bot"}}},
      {"generated",
       {{"a.in", in_python("new")},
        {"run.py", in_python("old")},
        {"Makefile", "run.py: a.in\n\tcat a.in >run.py\n"},
        {"bot.yaml", "build: make\ncommand: python3 run.py"}}}};
  for (const auto& [name, files] : entries) {
    ASSERT_EQ(submit_zip(name, files)["status"], "accepted") << name;
    EXPECT_EQ(code_of(name), "code=new") << name;
  }
  EXPECT_EQ(submit_zip("other name", {source,
                                      stale("player"),
                                      by_make,
                                      {"Makefile", "bot: main.c\n\tcc main.c -o bot\n"}})["status"],
            "refused");
  make_archive(folder() / "unbuilt.zip",
               {source, stale("player"), {"bot.yaml", "command: ./player"}});
  EXPECT_THAT(congkak(submitting({"unbuilt.zip"})).err, HasSubstr("'player' plays as it was sent"));
}

TEST_F(Lecturer, NamesAsWindowsAndMacOsWriteThemWork) {
  const std::string bot = "import z\u00FCge\n" + in_python();
  for (const auto& [name, written] : {std::pair{"windows", "z\x81ge"}, {"macos", "zu\u0308ge"}}) {
    const std::string blank(std::string(written).size(), 'X');
    std::string zip =
        contents(make_archive(folder() / "plain.zip", {{"bot.py", bot}, {blank + ".py", "#"}}));
    for (auto at = zip.find(blank); at != std::string::npos; at = zip.find(blank))
      zip.replace(at, blank.size(), written);
    EXPECT_EQ(json(submitting({folder().write(std::string(name) + ".zip", zip)}))["status"],
              "accepted")
        << name;
  }
  folder().write("bot.sh", shell_bot());
  ok(submitting({"bot.sh", "--name", "Jose\u0301"}));
  EXPECT_EQ(json(submitting({"bot.sh", "--name", "Jos\u00E9"}))["status"], "unchanged");
  ok({"match", "@Jose\u0301", "congkak-bot-random", "--games", "2", "--name", "m", "--move-ms",
      "60000"});
  EXPECT_EQ(json({"games", "--bot", "Jose\u0301"}).size(), 2U);
  EXPECT_EQ(sql("SELECT count(*) FROM bots WHERE bot LIKE 'Jos%'"), "1");
}

TEST_F(Lecturer, LimitsHoldExactlyAtTheirEdge) {
  const auto fits = [&](const std::vector<Packed>& files) {
    try {
      arena::read_source(make_archive(folder() / "edge.zip", files), {.mebibytes = 1, .files = 2});
      return true;
    } catch (const InputError&) {
      return false;
    }
  };
  std::string deep;
  for (int level = 0; level < 32; ++level) deep += "d/";
  EXPECT_TRUE(
      fits({{"d/", "", AE_IFDIR}, {"a", std::string((1 << 20) - 1, 'x')}, {deep + "b", "x"}}));
  EXPECT_FALSE(fits({{"a", std::string(1 << 20, 'x')}, {"b", "x"}}));
  EXPECT_FALSE(fits({{"d/" + deep + "b", "x"}}));
  const std::string quarter = std::string(249, 'n') + "/";
  EXPECT_TRUE(fits({{quarter + quarter + quarter + std::string(250, 'n'), "x"}}));
  EXPECT_FALSE(fits({{quarter + quarter + quarter + std::string(251, 'n'), "x"}}));
}

TEST_F(Lecturer, TheWholeLogIsStoredAndAnOlderVersionIsPointedOut) {
  submit_zip("noisy", {{"bot.yaml", "build: seq 20000; exit 1\ncommand: ./bot"}});
  EXPECT_THAT(sql("SELECT log FROM submissions"),
              AllOf(HasSubstr("1\n2\n"), HasSubstr("\n10000\n"), HasSubstr("\n20000")));
  for (const char* code : {"one", "two"})
    ok(submitting({folder().write("ali.py", in_python(code))}));
  EXPECT_THAT(ok(submitting({folder().write("ali.py", in_python("one"))})),
              HasSubstr("goes back to version 1"));
  const Json bots = json({"bots"});
  EXPECT_EQ(Json({bots[0]["current"], bots[1]["current"]}), Json({true, false}));
}

TEST_F(Lecturer, AnEntryCannotStartOrReadABundledBot) {
  // As in a virtualenv's or conda's prefix, whose `bin` is open to bots.
  ASSERT_EQ(shell("python3 -m venv --without-pip prefix && cp \"$0\" \"$0\"-warden "
                  "\"$0\"-bot-greedy prefix/bin")
                .status,
            0);
  folder().write("named/bot.yaml", "command: congkak-bot-greedy");
  folder().write("starts.sh", "#!/bin/sh\nexec congkak-bot-greedy\n");
  folder().write("reads.sh", shell_bot("head -c 1 " + (folder() / "prefix/bin/congkak-bot-greedy") +
                                       " >/dev/null || exit"));
  folder().write("solves.sh", shell_bot("congkak --version >&2 || exit"));
  folder().write("honest.sh", shell_bot("python3 -c pass || exit"));
  for (const std::string entry : {"named", "starts.sh", "reads.sh", "solves.sh", "honest.sh"}) {
    const Finished done =
        shell("TMPDIR=/var/tmp PATH=$PWD/prefix/bin:$PATH congkak submit --move-ms 60000 " + entry);
    EXPECT_EQ(done.status, entry == "honest.sh" ? 0 : 1) << entry << done.err;
  }
}

}  // namespace

}  // namespace congkak::test

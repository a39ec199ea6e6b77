#include <elf.h>

#include "arena/common/files.hpp"
#include "arena/processes/program/version.hpp"
#include "tests/sandbox/harness.hpp"

namespace congkak::arena {
namespace {

using namespace std::string_literals;

class ProgramTest : public testing::Test {
 protected:
  std::string refusal(const Words& command) const {
    return refusal_of([&] { locate({.command = command, .dir = folder_.path()}); });
  }
  std::string refusal_of_file(const std::string& content) const {
    return refusal({folder_.write_executable("bot", content)});
  }
  Program in(const std::string& dir, const Words& command, bool owns_dir = false) const {
    return {.command = command, .dir = folder_ / dir, .owns_dir = owns_dir};
  }
  static std::string version(const Program& program) { return version_hash(locate(program)); }

  TempFolder folder_;
};

TEST_F(ProgramTest, LooksBesideTheArenaAndThenOnPath) {
  EXPECT_EQ(locate({.command = {"intruder"}}).executable, test::test_program("intruder"));
  EXPECT_THAT(locate({.command = {"sh"}}).executable, testing::EndsWith("/bin/sh"));
}

TEST_F(ProgramTest, SaysWhatIsMissing) {
  EXPECT_THAT(refusal({"no-such-bot"}), HasSubstr("not found beside congkak or on PATH"));
  EXPECT_THAT(refusal({"./no-such-bot"}), HasSubstr("no file " + folder_ / "no-such-bot"));
  EXPECT_THAT(refusal({"python3", "nosuch.py"}), HasSubstr("the script 'nosuch.py' was not found"));
  EXPECT_THAT(refusal({"python3", "-u", "nosuch.py"}), HasSubstr("nosuch.py"));
  EXPECT_THAT(refusal({"java", "-jar", "nosuch.jar"}), HasSubstr("nosuch.jar"));
  EXPECT_EQ(refusal({"python3", "-m", "package.py"}), "(not refused)");
  EXPECT_EQ(refusal({"sh", "-ec", "make && ./run.sh"}), "(not refused)");
  EXPECT_THAT(refusal({}), HasSubstr("empty"));
  EXPECT_THAT(refusal_of([&] { locate(in("gone", {"sh"})); }), HasSubstr("does not exist"));
  folder_.write("mine", "#!/bin/sh\n");
  EXPECT_THAT(refusal({"mine"}), HasSubstr("write './mine'"));
}

TEST_F(ProgramTest, SaysWhyAFileWillNotRun) {
  EXPECT_THAT(refusal({folder_.write("plain", "#!/bin/sh\n")}), HasSubstr("chmod +x"));
  EXPECT_THAT(refusal({folder_.path()}), HasSubstr("is a folder"));
  EXPECT_THAT(refusal_of_file(""), HasSubstr("is empty"));
  EXPECT_THAT(refusal_of_file("#!/usr/bin/env python3\r\nprint()\r\n"), HasSubstr("CRLF"));
  EXPECT_THAT(refusal_of_file("\xef\xbb\xbf#!/bin/sh\n"), HasSubstr("byte-order mark"));
  EXPECT_THAT(refusal_of_file("print('ready')\n"), HasSubstr("no #! line"));
  EXPECT_THAT(refusal_of_file("#!/opt/none/python\n"), HasSubstr("interpreter '/opt/none/python'"));
  EXPECT_THAT(refusal_of_file("#!/usr/bin/env -S nopython -u\n"),
              HasSubstr("interpreter 'nopython'"));
  EXPECT_THAT(refusal_of_file("#!./bot\n"), HasSubstr("circle"));
  EXPECT_THAT(refusal_of_file("MZ\x90\0\3"s), HasSubstr("Windows"));
  EXPECT_THAT(refusal_of_file("\xcf\xfa\xed\xfe\x0c"), HasSubstr("macOS"));

  std::string binary = test::contents(test::test_program("intruder"));
  binary.replace(binary.find("/ld-"), 4, "/no-");
  EXPECT_THAT(refusal_of_file(binary), HasSubstr("needs the loader"));
  binary[offsetof(Elf64_Ehdr, e_machine)] = EM_ARM;
  EXPECT_THAT(refusal_of_file(binary), HasSubstr("built for 32-bit Arm"));
}

TEST_F(ProgramTest, OwnFilesAreThoseThatTheCommandNames) {
  for (const char* name : {"bot.py", "net.bin", "a.jar", "classes/B.class", "other"})
    folder_.write(name, "");
  const Words command{"python3", "bot.py", "--net=net.bin", "a.jar:classes:.", "/dev/null",
                      "/",       "7"};
  EXPECT_THAT(locate({.command = command, .dir = folder_.path()}).own_files,
              testing::ElementsAre(folder_ / "bot.py", folder_ / "net.bin", folder_ / "a.jar",
                                   folder_ / "classes"));
}

TEST_F(ProgramTest, AVersionFollowsContentArgumentsAndEnv) {
  folder_.write("a/bot.sh", "one");
  Program program = in("a", {"sh", "bot.sh"});
  const std::string first = version(program);
  folder_.write("a/unrelated", "x");
  EXPECT_EQ(version(program), first);
  EXPECT_NE(version(in("a", {"sh", "bot.sh", "--deep"})), first);
  program.env["MODEL"] = "small";
  EXPECT_NE(version(program), first);
  folder_.write("a/bot.sh", "two");
  EXPECT_NE(version(in("a", {"sh", "bot.sh"})), first);
}

TEST_F(ProgramTest, AVersionIsTheSameElsewhereAndWithAnotherInterpreter) {
  for (const std::string dir : {"a", "b"}) {
    folder_.write(dir + "/bot.py", "code");
    folder_.write(dir + "/data/net", "weights");
    folder_.write_executable(dir + "-tools/bin/python3", "#!/bin/sh\n# " + dir);
  }
  for (const bool owns_dir : {false, true}) {
    const auto version_in = [&](const std::string& dir) {
      return version(in(dir,
                        {folder_ / (dir + "-tools/bin/python3"), folder_ / (dir + "/bot.py"),
                         "--net=" + folder_ / (dir + "/data/net")},
                        owns_dir));
    };
    EXPECT_EQ(version_in("a"), version_in("b"));
  }
}

TEST_F(ProgramTest, AllOfADirCountsButClutterAndTheArenasFiles) {
  folder_.write("a/lib/x.py", "one");
  const LocatedProgram bot = locate(in("a", {"sh"}, true), {folder_ / "a/arena.db"});
  const std::string first = version_hash(bot);
  const std::string stamp = change_stamp(bot);
  for (const char* name : {"__pycache__/x.pyc", ".git/HEAD", "lib/.DS_Store", "arena.db",
                           "arena.db-wal", "env/pyvenv.cfg"}) {
    folder_.write("a/"s + name, "x");
  }
  EXPECT_EQ(version_hash(bot), first);
  EXPECT_EQ(change_stamp(bot), stamp);
  fs::rename(folder_ / "a/lib/x.py", folder_ / "a/lib/y.py");
  EXPECT_NE(version_hash(bot), first);
  EXPECT_NE(change_stamp(bot), stamp);
}

TEST_F(ProgramTest, TheStampSeesARewriteOfTheSameSizeAndDate) {
  const std::string file = folder_.write_executable("bot", "#!/bin/sh\n#1");
  const LocatedProgram bot = locate({.command = {file}});
  const std::string stamp = change_stamp(bot);
  const auto date = fs::last_write_time(file);
  EXPECT_TRUE(eventually([&] {
    folder_.write("bot", "#!/bin/sh\n#2");
    fs::last_write_time(file, date);
    return change_stamp(bot) != stamp;
  }));
  fs::remove(file);
  EXPECT_NE(change_stamp(bot), stamp);
  EXPECT_THROW(version_hash(bot), InputError);
}

}  // namespace
}  // namespace congkak::arena

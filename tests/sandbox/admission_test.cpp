#include "arena/common/files.hpp"
#include "tests/sandbox/harness.hpp"

namespace congkak::arena {
namespace {

using testing::Contains;

class AdmissionTest : public ConfinedTest {
 protected:
  std::string refusal(const Program& program) const {
    return refusal_of([&] { sandbox_.admit(locate(program), {}); });
  }
  std::string output(const Program& program) const {
    return capture(sandbox_.admit(locate(program), {})).output;
  }
  Program submitted(const Words& command) const {
    return {.command = command, .dir = folder_ / "results/submissions/aa", .owns_dir = true};
  }

  std::string config_ = folder_.write("cup/cup.yaml", "seed: hush");
  std::string mine_ = folder_.write("results/submissions/aa/plan", "mine\n");
  std::string theirs_ = folder_.write("results/submissions/bb/plan", "hush");
  Sandbox sandbox_{SandboxMode::automatic,
                   false,
                   {config_, folder_ / "results/arena.db", folder_ / "results/submissions",
                    folder_ / "tool/lib/deep/late.db", ""}};
};

TEST_F(AdmissionTest, RefusesWhatWouldExposeASecret) {
  fs::create_directory_symlink(folder_ / "results", folder_ / "innocent");
  const std::string journal = folder_.write("results/arena.db-wal", "");
  for (const std::string& path :
       {folder_.path(), folder_ / "results", folder_ / "innocent", config_, theirs_, journal,
        folder_ / "cup/../results/", folder_ / "results/submissions/bb"}) {
    EXPECT_THAT(refusal({.command = {"true"}, .grants = {path}}), HasSubstr("must not see"))
        << path;
  }
  EXPECT_THAT(refusal({.command = {"true"}, .dir = folder_ / "cup", .owns_dir = true}),
              HasSubstr("its dir"));
  EXPECT_THAT(refusal({.command = {"cat", "--from=cup.yaml"}, .dir = folder_ / "cup"}),
              HasSubstr(config_));
  EXPECT_THAT(refusal({.command = {"true"}, .grants = {"/proc"}}), HasSubstr("other bots"));
  EXPECT_THAT(refusal({.command = {"true"}, .grants = {folder_ / "gone"}}),
              HasSubstr("does not exist"));
}

TEST_F(AdmissionTest, ABotInTheConfigsFolderReadsOnlyTheFilesOfItsCommand) {
  folder_.write("cup/bot.sh", "cat \"$1\" cup.yaml");
  folder_.write("cup/weights", "heavy\n");
  const std::string said = output({.command = {"sh", "bot.sh", "weights"}, .dir = folder_ / "cup"});
  EXPECT_THAT(said, HasSubstr("heavy"));
  EXPECT_THAT(said, Not(HasSubstr("hush")));
  EXPECT_THAT(hint_for(said), HasSubstr("'read:'"));
}

TEST_F(AdmissionTest, ASubmissionReadsItselfAndNoOther) {
  const std::string said = output(submitted({"sh", "-c", "cat plan ../bb/plan; ls ..; :"}));
  EXPECT_THAT(said, HasSubstr("mine"));
  EXPECT_THAT(said, Not(HasSubstr("hush")));
  EXPECT_THAT(said, Not(HasSubstr("\nbb")));
}

TEST_F(AdmissionTest, ASubmissionsCommandOpensNothingOutside) {
  const std::string grades = folder_.write("home/lib/grades", "hush");
  EXPECT_THAT(refusal(submitted({"cat", grades})), HasSubstr("outside the entry"));
  EXPECT_THAT(refusal(submitted({"cat", "../bb/plan"})), HasSubstr("outside the entry"));

  // A forged virtualenv, which claims that folder as its base.
  folder_.write("results/submissions/aa/pyvenv.cfg", "home = " + folder_ / "home/bin");
  folder_.write_executable("results/submissions/aa/bin/python", "#!/bin/sh\ncat " + grades);
  EXPECT_THAT(output(submitted({"bin/python"})), HasSubstr("Permission denied"));
}

TEST_F(AdmissionTest, ASecretIsCutOutOfAnInterpretersTree) {
  folder_.write("tool/lib/os.py", "one ");
  folder_.write("tool/lib/deep/re.py", "two ");
  folder_.write("tool/notes", "hush");
  folder_.write("tool/lib/deep/late.db-wal", "hush");
  const std::string python =
      folder_.write_executable("tool/bin/python",
                               "#!/bin/sh\ncd \"${0%/*}/..\"; cat lib/os.py lib/deep/re.py "
                               "lib/deep/late.db lib/deep/late.db-wal notes");
  const Launch launch = sandbox_.admit(locate({.command = {python}}), {});
  folder_.write("tool/lib/deep/late.db", "hush");
  const std::string said = capture(launch).output;
  EXPECT_THAT(said, HasSubstr("one two"));
  EXPECT_THAT(said, Not(HasSubstr("hush")));
}

TEST_F(AdmissionTest, OfAnInstallationInAHomeOnlyItsOwnFoldersAreRead) {
  const std::string nvm = "home/.nvm/versions/node/v20.1.0/";
  const std::string conda = "home/miniconda3/envs/bots/";
  folder_.write(conda + "conda-meta/history", "");
  folder_.write("home/.local/share/private", "hush");
  for (const auto& [prefix, tool, needed] :
       {std::tuple{nvm, "node", "lib/node_modules/needed"},
        std::tuple{conda, "python3.12", "share/needed"},
        std::tuple{std::string("home/.local/"), "python", "lib/needed"}}) {
    folder_.write(prefix + needed, "found");
    const std::string script = "#!/bin/sh\ncat " + folder_ / (prefix + needed) + " " +
                               folder_ / "home/.local/share/private";
    const std::string said =
        output({.command = {folder_.write_executable(prefix + "bin/" + tool, script)}});
    EXPECT_THAT(said, HasSubstr("found")) << prefix;
    EXPECT_THAT(said, Not(HasSubstr("hush"))) << prefix;
  }
}

TEST_F(AdmissionTest, ABuildWritesOnlyInItsOwnFolder) {
  const Program build =
      submitted({"sh", "-c", "echo made >bot; chmod 0 ../bb/plan; echo x >../bb/plan"});
  capture(sandbox_.admit_build(locate(build), {}));
  EXPECT_EQ(test::contents(build.dir + "/bot"), "made\n");
  EXPECT_EQ(test::contents(theirs_), "hush");
  EXPECT_NE(fs::status(theirs_).permissions(), fs::perms::none);
}

TEST_F(AdmissionTest, AutoWarnsOfWhatTheKernelLacksAndStrictRefuses) {
  EXPECT_THAT(Sandbox(SandboxMode::strict, true, {}).protections(),
              testing::ElementsAre("files", "modes", "network", "signals", "environment", "scratch",
                                   "memory", "processes", "freeze"));
  for (const auto& [kernel, lacking, lost] : {std::tuple{Kernel{0, true}, "Landlock", "files"},
                                              std::tuple{Kernel{1, false}, "seccomp", "network"}}) {
    const Sandbox partial(SandboxMode::automatic, false, {}, kernel);
    EXPECT_THAT(partial.warnings(), testing::ElementsAre(HasSubstr(lacking)));
    EXPECT_THAT(partial.protections(), Not(Contains(lost)));
    EXPECT_EQ(capture(partial.admit(locate({.command = {"echo", "runs"}}), {})).output, "runs\n");
    EXPECT_THROW(Sandbox(SandboxMode::strict, false, {}, kernel), Failure);
    EXPECT_THAT(Sandbox(SandboxMode::off, false, {}, kernel).warnings(), testing::IsEmpty());
  }
}

TEST_F(AdmissionTest, ASubmissionRunsWithoutTheWholeSandboxOnlyIfThatIsOff) {
  const LocatedProgram entry = locate(submitted({"true"}));
  const Words secrets{folder_ / "results/submissions"};
  for (const Kernel kernel : {Kernel{0, true}, Kernel{1, false}}) {
    const Sandbox partial(SandboxMode::automatic, true, secrets, kernel);
    EXPECT_THROW(partial.admit(entry, {}), Failure);
    EXPECT_THROW(partial.admit_build(entry, {}), Failure);
    EXPECT_NO_THROW(Sandbox(SandboxMode::off, true, secrets, kernel).admit(entry, {}));
  }
}

TEST_F(AdmissionTest, ABotReadsOfItsOwnProcessButNotOfTheMachinesConnectionsOrMounts) {
  EXPECT_THAT(output(submitted({"sh", "-c", "cat /proc/$$/status"})), HasSubstr("VmRSS"));
  for (const std::string file : {"net/tcp", "net/unix", "task/$$/net/tcp", "mounts", "mountinfo"}) {
    EXPECT_THAT(output(submitted({"sh", "-c", "cat /proc/$$/" + file})),
                HasSubstr("Permission denied"))
        << file;
  }
}

// On WSL's /mnt/c a Landlock rule lasts only while its path is open.
TEST_F(AdmissionTest, TheWardenHoldsTheBotsFolderOpenAndTheBotDoesNot) {
  const Program program = submitted({"sh", "-c", "echo up; read line"});
  const Child child(sandbox_.admit(locate(program), {}));
  ASSERT_EQ(line_from(child), "up");
  const std::string descriptors = proc_path(child.tree().front().parent, "fd/");
  Words held;
  for (const int fd : numbered_entries(descriptors)) {
    std::error_code closed;
    held.push_back(fs::read_symlink(descriptors + std::to_string(fd), closed));
  }
  EXPECT_THAT(held, Contains(fs::canonical(program.dir).string()));
  EXPECT_THAT(held, Contains(HasSubstr("congkak-scratch-")));
  EXPECT_THAT(numbered_entries(proc_path(child.pid(), "fd")), testing::ElementsAre(0, 1, 2));
}

TEST_F(AdmissionTest, WithoutLandlockTheFilterStillGuardsTheWarden) {
  const Sandbox partial(SandboxMode::automatic, false, {}, {0, true});
  const Program program{.command = {test::test_program("intruder"), "signal-warden"}};
  EXPECT_THAT(capture(partial.admit(locate(program), {})).output, HasSubstr("denied"));
}

TEST_F(AdmissionTest, ASandboxThatCannotBeSetUpIsNoFaultOfTheBot) {
  Launch launch = sandbox_.admit(locate({.command = {"true"}}), {});
  launch.confinement->filters.emplace_back(8, '\xff');
  EXPECT_THROW(Child{launch}, Failure);
  launch.confinement->filters.pop_back();
  launch.confinement->scratch_parent = folder_ / "gone";
  EXPECT_THROW(Child{launch}, Failure);
}

/// Real runtimes, with `freeze` and the default limits.
class RuntimeTest : public ConfinedTest {
 protected:
  std::string output(const Words& command, bool owns_dir = true) const {
    const Program program{.command = command, .dir = folder_.path(), .owns_dir = owns_dir};
    const Captured run = capture(Sandbox(SandboxMode::strict, true, {}).admit(locate(program), {}));
    return run.output + run.ending.detail;
  }
};

TEST_F(RuntimeTest, Python) {
  folder_.write("helper.py", "WORD = 'fine'");
  folder_.write_executable("bot.py", R"(#!/usr/bin/env python3
import concurrent.futures, hashlib, json, multiprocessing, os, random, sqlite3, subprocess, tempfile
import helper
with tempfile.TemporaryDirectory() as folder:
    sqlite3.connect(folder + "/notes.db").execute("pragma user_version = 1")
subprocess.run(["true"], check=True)
ours, theirs = multiprocessing.Pipe()
multiprocessing.get_context("fork").Process(target=theirs.send, args=(helper.WORD,)).start()
print(concurrent.futures.ThreadPoolExecutor().submit(ours.recv).result())
)");
  EXPECT_EQ(output({"python3", "bot.py"}), "fine\nexited with status 0");
  EXPECT_EQ(output({"./bot.py"}), "fine\nexited with status 0");
  EXPECT_THAT(hint_for(output({"python3", "bot.py"}, false)), HasSubstr("'dir:'"));
}

TEST_F(RuntimeTest, PythonInAVirtualenvElsewhere) {
  const TempFolder venv;
  ASSERT_EQ(test::run({"python3", "-m", "venv", "--without-pip", venv.path()}).status, 0);
  const std::string python = venv / "bin/python";
  const std::string packages =
      test::run({python, "-c", "import site; print(site.getsitepackages()[0], end='')"}).out;
  write_file(packages + "/installed.py", "print('found')");
  folder_.write_executable("bot", "#!" + python + "\nimport installed");
  EXPECT_EQ(output({"./bot"}), "found\nexited with status 0");
}

TEST_F(RuntimeTest, PythonsDenialsAreExplained) {
  const auto hint = [&](const std::string& code) {
    return hint_for(output({"python3", "-c", code}));
  };
  EXPECT_THAT(hint("open('log.txt', 'w')"), HasSubstr("$TMPDIR"));
  EXPECT_THAT(hint("import socket; socket.socket()"), HasSubstr("no network"));
  EXPECT_THAT(hint("import multiprocessing; multiprocessing.Lock()"), HasSubstr("/dev/shm"));
  EXPECT_EQ(hint("1 / 0"), "");
}

TEST_F(RuntimeTest, Node) {
  folder_.write("bot.js", R"(
const fs = require('fs'), note = require('os').tmpdir() + '/note';
require('crypto').randomBytes(8);
fs.promises.writeFile(note, require('child_process').execSync('echo fine'))
  .then(() => process.stdout.write(fs.readFileSync(note)));
)");
  EXPECT_EQ(output({"node", "bot.js"}, false), "fine\nexited with status 0");
}

TEST_F(RuntimeTest, JavaCollectsItsGarbageWithinTheLimit) {
  folder_.write("Bot.java", R"(
public class Bot {
  static byte[][] recent = new byte[64][];
  public static void main(String[] arguments) throws Exception {
    java.nio.file.Files.createTempFile("note", null);
    for (int i = 0; i < 15_000; i++) recent[i % 64] = new byte[100_000];
    System.out.println(Runtime.getRuntime().maxMemory() < 1L << 30 ? "fine" : "too much");
  }
})");
  const std::string said = output({"java", "Bot.java"}, false);
  EXPECT_THAT(said, testing::EndsWith("fine\nexited with status 0"));
  EXPECT_THAT(said, Not(HasSubstr("warning")));
}

TEST_F(RuntimeTest, CppWithAddressSanitizer) {
  folder_.write("bot.cpp", "int main() { int* leak = new int(0); return *leak; }");
  ASSERT_EQ(test::run({"g++", "-fsanitize=address", "bot.cpp"}, {.dir = folder_.path()}).status, 0);
  EXPECT_EQ(output({"./a.out"}), "exited with status 0");
}

TEST_F(RuntimeTest, ABundledBotBehindAWrapperScript) {
  const std::string script = R"(echo congkak version=1 | "$0"; :)";
  EXPECT_THAT(output({"sh", "-c", script, test::product_program("congkak-bot-random")}),
              HasSubstr("ready"));
}

}  // namespace
}  // namespace congkak::arena

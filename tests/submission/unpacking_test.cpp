#include <sys/stat.h>

#include <random>

#include "arena/common/files.hpp"
#include "arena/contest/intake/sources.hpp"
#include "arena/contest/intake/unwrap.hpp"
#include "arena/processes/program/paths.hpp"
#include "tests/sandbox/harness.hpp"
#include "tests/support/make_archive.hpp"

namespace congkak::arena {
namespace {

using test::make_archive;
using testing::ElementsAre;

class UnpackingTest : public testing::Test {
 protected:
  std::string refusal(const std::string& source, BundleLimits limits = {}) const {
    std::string reason = refusal_of([&] { read_source(source, limits).write_to(out_); });
    EXPECT_FALSE(test::exists(out_)) << "a refused entry reached the disk";
    return reason;
  }
  std::string zip(const std::vector<test::Packed>& members) const {
    return make_archive(folder_ / "entry.zip", members);
  }
  static Words names(const Bundle& bundle) {
    Words paths;
    for (const auto& [path, file] : bundle.files()) paths.push_back(path);
    return paths;
  }

  TempFolder folder_;
  std::string out_ = folder_ / "deep/out";
};

TEST_F(UnpackingTest, TakesAZipAsStudentsMakeIt) {
  Bundle bundle = read_source(zip({{"my bot/", "", AE_IFDIR},
                                   {"my bot\\lib\\", ""},
                                   {"my bot\\lib\\rules.py", "x"},
                                   {"./my bot/run", "#!/bin/sh\n"},
                                   {"my bot/.DS_Store", "x"},
                                   {"my bot/__pycache__/rules.pyc", "x"},
                                   {"__MACOSX/my bot/._run", "x"}}),
                              {});
  ASSERT_EQ(bundle.top_folder(), "my bot");
  bundle.lift("my bot");
  EXPECT_THAT(names(bundle), ElementsAre("lib/rules.py", "run"));
  bundle.write_to(out_);
  EXPECT_EQ(::access((out_ + "/run").c_str(), X_OK), 0);
  EXPECT_NE(::access((out_ + "/lib/rules.py").c_str(), X_OK), 0);
}

TEST_F(UnpackingTest, KeepsAccentsInNames) {
  const std::string script =
      "import zipfile; zipfile.ZipFile('a.zip', 'w').writestr('caf\\xe9.py', 'x')";
  ASSERT_EQ(test::run({"python3", "-c", script}, {.dir = folder_.path()}).status, 0);
  EXPECT_THAT(names(read_source(folder_ / "a.zip", {})), ElementsAre("café.py"));
}

TEST_F(UnpackingTest, RefusesPathsThatLeadOutside) {
  for (const std::string& path : Words{"../out-of-it", "a/../../out-of-it", "..\\out-of-it",
                                       "__MACOSX/../../x", "C:\\x", folder_ / "absolute"}) {
    for (const char* name : {"entry.zip", "entry.tar.gz"}) {
      EXPECT_THAT(refusal(make_archive(folder_ / name, {{"bot.py", "x"}, {path, "x"}})),
                  HasSubstr("leads outside"))
          << path;
    }
  }
}

TEST_F(UnpackingTest, RefusesLinksThatLeadOutside) {
  const std::string secret = folder_.write("secret", "hush");
  EXPECT_THAT(refusal(zip({{"a", secret, AE_IFLNK}})), HasSubstr("leads outside"));
  EXPECT_THAT(refusal(zip({{"a/b", "../../x", AE_IFLNK}})), HasSubstr("leads outside"));
  EXPECT_THAT(refusal(zip({{"here", ".", AE_IFLNK}, {"up", "here/..", AE_IFLNK}})),
              HasSubstr("leads outside"));
  EXPECT_THAT(refusal(zip({{"a", "b", AE_IFLNK}, {"b", "a", AE_IFLNK}})), HasSubstr("circle"));
  EXPECT_THAT(refusal(zip({{"a", "b", AE_IFLNK}, {"a/file", "x"}})), HasSubstr("not a folder"));
  folder_.write("entry/bot.py", "x");
  fs::create_symlink("../secret", folder_ / "entry/data");
  EXPECT_THAT(refusal(folder_ / "entry"),
              HasSubstr("the link 'data' to '../secret' leads outside"));
}

TEST_F(UnpackingTest, KeepsLinksThatStayInside) {
  fs::create_symlink(folder_.write("entry/nets/v2", "weights"), folder_ / "entry/absolute");
  fs::create_symlink("nets/../nets/v2", folder_ / "entry/relative");
  read_source(folder_ / "entry", {}).write_to(out_);
  fs::remove_all(folder_ / "entry");
  EXPECT_EQ(test::contents(out_ + "/absolute"), "weights");
  EXPECT_EQ(test::contents(out_ + "/relative"), "weights");
}

TEST_F(UnpackingTest, TheKernelAgreesThatAcceptedLinksStayInside) {
  std::mt19937 random(7);
  const Words parts{"a", "b", "d", "d", "c", "..", "."};
  int accepted = 0;
  for (int round = 0; round < 400; ++round) {
    Bundle bundle({});
    const Words links{"a", "b", "d/c"};
    for (const std::string& link : links) {
      fs::path target;
      for (auto length = random() % 3 + 1; length > 0; --length)
        target /= parts[random() % parts.size()];
      bundle.add(link, {target, true});
    }
    const std::string out = folder_ / std::to_string(round);
    if (refusal_of([&] { bundle.write_to(out); }) != "(not refused)") continue;
    ++accepted;
    for (const std::string& link : links) {
      std::error_code dangling;
      const std::string real = fs::canonical(fs::path(out) / link, dangling);
      EXPECT_TRUE(dangling || is_within(real, out)) << round << ": " << link << " is " << real;
    }
  }
  EXPECT_GT(accepted, 20);
}

TEST_F(UnpackingTest, RefusesWhatIsTooLarge) {
  const std::string two_mebibytes(2 << 20, '0');
  const std::string small_zip = zip({{"zeroes", two_mebibytes}});
  ASSERT_LT(fs::file_size(small_zip), 1U << 16);
  EXPECT_THAT(refusal(small_zip, {.mebibytes = 1}), HasSubstr("size limit of 1 MiB"));
  EXPECT_THAT(refusal(folder_.write("big/file", two_mebibytes), {.mebibytes = 1}),
              HasSubstr("1 MiB"));
  EXPECT_THAT(refusal(folder_ / "big", {.mebibytes = 1}), HasSubstr("1 MiB"));
  EXPECT_THAT(refusal(zip({{"a"}, {"b"}, {"c"}}), {.files = 2}), HasSubstr("limit of 2 files"));
  EXPECT_THAT(refusal(zip({{std::string(300, 'n')}})), HasSubstr("too long"));
}

TEST_F(UnpackingTest, RefusesWhatIsNoUpload) {
  const std::string whole = test::contents(zip({{"bot.py", std::string(5000, 'x')}}));
  EXPECT_THAT(refusal(folder_.write("cut.zip", whole.substr(0, whole.size() / 2))),
              HasSubstr("cannot be unpacked"));
  EXPECT_THAT(refusal(folder_.write("text.ZIP", "print('ready')")),
              HasSubstr("cannot be unpacked"));
  Bundle rar = read_source(folder_.write("bot.rar", "Rar!"), {});
  EXPECT_THAT(refusal_of([&] { unwrap(rar, {}); }), HasSubstr("ordinary zip"));
  EXPECT_THAT(refusal(zip({{"__MACOSX/._bot", "x"}})), HasSubstr("no files"));
  EXPECT_THAT(refusal(make_archive(folder_ / "a.tar.gz", {{"pipe", "", AE_IFIFO}})),
              HasSubstr("'pipe' is not a file"));
  folder_.write("entry/bot.py", "x");
  ASSERT_EQ(::mkfifo((folder_ / "entry/pipe").c_str(), 0600), 0);
  EXPECT_THAT(refusal(folder_ / "entry"), HasSubstr("'pipe' is not a file"));
}

TEST_F(UnpackingTest, ADamagedZipIsRefusedOrRead) {
  const std::string whole =
      test::contents(zip({{"bot/bot.py", "print('ready')"}, {"bot/l", "bot.py", AE_IFLNK}}));
  int refused = 0;
  for (std::size_t at = 0; at < whole.size(); ++at) {
    std::string damaged = whole;
    damaged[at] = static_cast<char>(~damaged[at]);
    const std::string path = folder_.write("damaged.zip", damaged);
    if (refusal_of([&] { read_source(path, {}); }) != "(not refused)") ++refused;
  }
  EXPECT_GT(refused, 10);
}

}  // namespace
}  // namespace congkak::arena

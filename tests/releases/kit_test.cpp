#include "tests/releases/release.hpp"

namespace congkak::test {
namespace {

class ReleasedKit : public Release {
 protected:
  void succeed(const std::vector<std::string>& command) const {
    const Finished done = run(command, {.dir = arena.folder().path()});
    ASSERT_EQ(done.status, 0) << done.out << done.err;
  }

  void install() const {
    succeed({cmake_program(), "--install", build_folder(), "--prefix", arena.folder() / "prefix",
             "--component", "kit"});
  }
};

TEST_P(ReleasedKit, ItsStarterPlaysWithItsOwnCopyOfTheKit) {
  succeed({"sh", "-c", "cd starter && c++ -std=c++20 -Ikit *.cpp kit/kit.cpp -o bot"});
  arena.ok({"check", "starter", "--no-build", "--move-ms", "60000"});
}

TEST_P(ReleasedKit, ItsStarterBuildsWithTheInstalledKit) {
  install();
  std::filesystem::remove_all(arena.folder() / "starter/kit");
  // The step that CHANGELOG.md gives for a bot from release 1.
  succeed({"sed", "-i", "-E", R"(s,#include "(bots|engine)/.*",#include <congkak/bot.hpp>,)",
           "starter/bot.cpp"});
  succeed({cmake_program(), "-S", "starter", "-B", "built", "-DCMAKE_BUILD_TYPE=None",
           same_compiler(), "-DCMAKE_PREFIX_PATH=" + arena.folder() / "prefix"});
  succeed({cmake_program(), "--build", "built"});
  arena.ok({"check", "starter/bot", "--move-ms", "60000"});
}

TEST_P(ReleasedKit, EachInstalledHeaderIsPublicOrMarkedInternal) {
  install();
  arena.folder().write("public.cpp", "#include <congkak/bot.hpp>\ncongkak::State state;\n");
  succeed({"c++", "-std=c++20", "-Iprefix/include", "-fsyntax-only", "-MMD", "-MF", "used",
           "public.cpp"});
  const std::string used = contents(arena.folder() / "used");
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(arena.folder() / "prefix/include")) {
    if (!entry.is_regular_file()) continue;
    const std::filesystem::path& path = entry.path();
    const bool is_public =
        used.find(path.parent_path().filename() / path.filename()) != std::string::npos;
    EXPECT_NE(is_public, contents(path).find("// Internal") != std::string::npos) << path;
  }
}

INSTANTIATE_TEST_SUITE_P(Releases, ReleasedKit, kReleases);

}  // namespace
}  // namespace congkak::test

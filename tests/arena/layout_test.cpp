#include <gmock/gmock.h>

#include "tests/support/subprocess.hpp"

namespace congkak::arena {
namespace {

test::Finished check_includes(const std::string& file, const std::string& header) {
  const test::TempFolder root;
  root.write(file, "#include <vector>\n#include " + header + "\n");
  return test::run({test::cmake_program(), "-DROOT=" + root.path(), "-DORDER=low;high", "-P",
                    test::source_file("cmake/check_includes.cmake")});
}

TEST(Layout, TheBuildRefusesAnIncludeThatRunsTheWrongWay) {
  EXPECT_EQ(check_includes("arena/high/part/a.cpp", "\"arena/low/b.hpp\"").status, 0);
  for (const auto& [file, header] : {std::pair{"arena/low/part/a.hpp", "\"arena/high/b.hpp\""},
                                     {"arena/low/a.cpp", "<arena/high/b.hpp>"},
                                     {"arena/low/a.cpp", "\"../high/b.hpp\""},
                                     {"arena/high/a.cpp", "\"bots/kit/bot.hpp\""},
                                     {"engine/rules/a.cpp", "\"arena/low/b.hpp\""}}) {
    const test::Finished refused = check_includes(file, header);
    EXPECT_NE(refused.status, 0) << header;
    EXPECT_THAT(refused.err, testing::HasSubstr(file));
  }
}

}  // namespace
}  // namespace congkak::arena

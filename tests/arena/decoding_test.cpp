#include <gtest/gtest.h>

#include "arena/common/unicode.hpp"

namespace congkak::arena {
namespace {

TEST(Decoding, GivesUtf8WithoutAMark) {
  using namespace std::string_literals;
  for (const std::string& bytes : {"Zoë’s"s, "\xEF\xBB\xBFZoë’s"s, "Zo\xEB\x92s"s,
                                   "Z\0o\0\xEB\0\x19\x20s\0"s, "\xFE\xFF\0Z\0o\0\xEB\x20\x19\0s"s})
    EXPECT_EQ(decode_text(bytes), "Zoë’s") << bytes;
  EXPECT_EQ(decode_text("\xFF\xFE\x99\x9F\x1F\x96"), "龙队");
  EXPECT_EQ(decode_text("Zoë \xEB", NotUnicode::marked), "Zoë \uFFFD");
  EXPECT_EQ(decode_text(""), "");
}

}  // namespace
}  // namespace congkak::arena

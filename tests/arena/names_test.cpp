#include <gmock/gmock.h>

#include "arena/common/chosen_names.hpp"

namespace congkak::arena {
namespace {

const std::vector<std::string> kTakenNames{"Kancil", "gold", "Team 1", "龙队", "Мир", "कमल", "ปลา"};

TEST(ChosenName, ThatIsBlankOrLooksLikeAnotherIsRefused) {
  for (const char* blank : {"\u3164", "\u200B", "\u2800", "\u115F\u1160", "\u00A0", "..."})
    EXPECT_THAT(TakenNames(kTakenNames).problem_with(blank).value_or(""),
                testing::HasSubstr("needs a letter"));
  for (const char* name : {"kancil", "KANCIL", "Káncil", "Kan-cil", "Kan\u200Bcil", "Kancil\u3164",
                           "KanciI", "K\u0430ncil", "K\u0410NCIL", "\uFF2Bancil", "g\u03BFld",
                           "g0ld", "Team l", "\u043Erganiser", "龙 队", "Mиp"}) {
    EXPECT_THAT(TakenNames(kTakenNames).problem_with(name).value_or(""),
                testing::HasSubstr("too like"))
        << name;
  }
}

TEST(ChosenName, MayBeInAnyScript) {
  for (const char* name : {"Kancil 2", "Team 2", "虎队", "Мираж", "कमला", "कोमल", "ปูลา", "فريق",
                           "호랑이", "Tim 龙", "می\u200Cخواهم", "Buaya 🐊"})
    EXPECT_EQ(TakenNames(kTakenNames).problem_with(name), std::nullopt) << name;
}

}  // namespace
}  // namespace congkak::arena

#include "engine/rules/text.hpp"

#include <gmock/gmock.h>

#include "arena/common/model/bot_spec.hpp"
#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"
#include "arena/reports/output/sheet.hpp"
#include "arena/store/answer_times.hpp"
#include "engine/rules/random.hpp"

namespace congkak::arena {
namespace {

std::string written(const Sheet& sheet, OutputFormat format) {
  std::string text;
  write_sheet(sheet, format, [&](std::string_view piece) { text += piece; });
  return text;
}

TEST(Unicode, PrintableSpellsOutWhatCouldSteerATerminal) {
  EXPECT_EQ(printable("é\x1b[0m\n\xc2\x9b\xe2\x80\xae\xc0\xaf\xed\xa0\x80"),
            "é\\x1b[0m\\n\\u009b\\u202e\\xc0\\xaf\\xed\\xa0\\x80");
  Random random(3);
  for (int i = 0; i < 2000; ++i) {
    std::string bytes;
    for (int length = random.below(9); length > 0; --length)
      bytes += static_cast<char>(random.below(256));
    const std::string shown = printable(bytes);
    ASSERT_TRUE(is_utf8(shown) && is_utf8(to_utf8(bytes)));
    ASSERT_EQ(printable(shown), shown);
  }
}

TEST(Commands, SplitAsAShellWouldAndJoinBack) {
  const std::vector<std::string> words =
      split_command(R"(python3  "my bot.py" it\'s '' "a\"b\c" x'|'y)");
  EXPECT_THAT(words, testing::ElementsAre("python3", "my bot.py", "it's", "", "a\"b\\c", "x|y"));
  EXPECT_EQ(split_command(join_command(words)), words);
  EXPECT_THROW(split_command("bot 2>log"), ParseError);
  EXPECT_THROW(split_command("bot \"open"), ParseError);
}

TEST(Names, ComeFromTheExecutableOrTheScriptThatItRuns) {
  EXPECT_EQ(default_bot_name({"bin/mine", "weights"}), "mine");
  EXPECT_EQ(default_bot_name({"/usr/bin/python3.11", "-u", "src/mine.py"}), "mine.py");
  EXPECT_EQ(default_bot_name({"java", "-cp", "lib", "Bot"}), "Bot");
  EXPECT_EQ(default_bot_name({"sh", "-c", "anything"}), "sh");
  EXPECT_FALSE(bot_name_problem("Siti Aisyah <siti@example.org>"));
  for (const char* bad : {"", " x", "a\nb", "@x", "x@2", "all", "\xff"})
    EXPECT_TRUE(bot_name_problem(bad)) << bad;
}

TEST(Sheets, AlignWideLettersAndKeepNegativeNumbersNumbers) {
  const Sheet sheet =
      sheet_of({{"bot"}, {"lead", Column::Look::signed_tenths}, {"note", Column::Look::hidden}},
               {{"象棋", -1.25, "-1+1"}, {"é", Value(), "a\nb"}});
  EXPECT_EQ(written(sheet, OutputFormat::table), "bot   lead\n象棋  -1.2\né\n");
  EXPECT_EQ(written(sheet, OutputFormat::csv), "bot,lead,note\n象棋,-1.25,'-1+1\né,,\"a\nb\"\n");
  EXPECT_EQ(written(sheet_of({{"a"}}, {}), OutputFormat::json), "[]\n");
}

TEST(AnswerTimes, KeepThreeSignificantDigits) {
  for (const auto& [took, kept] : std::vector<std::pair<long, long>>{{0, 1},
                                                                     {7, 7},
                                                                     {999, 999},
                                                                     {1234, 1230},
                                                                     {99'960, 100'000},
                                                                     {172'800'000, 173'000'000}}) {
    std::string times;
    append_time(times, std::chrono::microseconds(took));
    EXPECT_EQ(time_at(times, 0).count(), kept);
  }
}

}  // namespace
}  // namespace congkak::arena

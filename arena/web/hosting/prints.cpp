#include "arena/web/hosting/prints.hpp"

#include <algorithm>

#include "arena/games/recorder.hpp"
#include "engine/protocol/line.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

bool is_stray_line(std::string_view text) {
  const protocol::Line line(text);
  const std::string_view word = line.word();
  return !word.empty() &&
         ((word != "move" && word != "info" && word != "ready") || !line.well_formed());
}

}  // namespace

std::map<std::int64_t, Prints> prints_in(std::string_view transcript) {
  using Speaker = Recorder::Speaker;
  constexpr std::size_t kSpeakerAt = std::string_view("12:00:00.000 ").size();
  constexpr std::string_view kGameId = "; game id ";
  std::map<std::int64_t, Prints> games;
  std::int64_t game = 0;  // Stays 0 for a game that was broken off, and so has no id.
  std::size_t request = 0;
  for (const std::string_view line : split(transcript, "\n")) {
    if (line.size() <= kSpeakerAt) continue;
    const auto speaker = static_cast<Speaker>(line[kSpeakerAt]);
    const std::string_view text = line.substr(std::min(kSpeakerAt + 2, line.size()));
    if (speaker == Speaker::remark && text.starts_with("round ")) {
      game =
          parse_number<std::int64_t>(text.substr(text.rfind(kGameId) + kGameId.size())).value_or(0);
      request = 0;
    } else if (speaker == Speaker::arena) {
      // A bot that left after the last game is started again, and gets its first request again.
      if (text.starts_with("congkak")) request = 0;
      if (text.starts_with("go ")) ++request;
    } else if (speaker == Speaker::bot_errors || (speaker == Speaker::bot && is_stray_line(text))) {
      std::string& printed = games[game][request];
      printed.append(printed.empty() ? "" : "\n").append(text);
    }
  }
  return games;
}

}  // namespace congkak::arena

#include "arena/web/redaction.hpp"

#include <algorithm>

#include "arena/store/choices.hpp"
#include "arena/store/lookups.hpp"

namespace congkak::arena {
namespace {

/// Shorter values, such as `1` or `fast`, turn up in any text by chance.
constexpr std::size_t kShortestHiddenValue = 6;

bool is_among(char letter, std::string_view letters) {
  return letters.find(letter) != std::string_view::npos;
}

/// Where the path that may start at `start` ends. Within quotes it may hold spaces.
std::size_t end_of_path(std::string_view text, std::size_t start) {
  const char before = start == 0 ? ' ' : text[start - 1];
  if (!is_among(before, " \t\n\"'`([{<=:,;")) return start;
  if (is_among(before, "\"'")) {
    const auto close = text.find_first_of(std::string{before, '\n'}, start);
    if (close != std::string_view::npos && text[close] == before) return close;
  }
  return std::min(text.find_first_of(" \t\n\"'`)]}>:,;", start), text.size());
}

void withhold_output(GameRecord& record, Seat bot) {
  // A fault's detail may quote the bot.
  if (auto& fault = record.faults[bot])
    fault = Fault{fault->reason, "Only its team can see the details."};
  const std::vector<BotChoice> choices = bot_choices(record);
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (choices[i].seat == bot) record.answers[i].info.clear();
  }
}

std::string without_values(std::string text, const std::map<std::string, std::string>& env) {
  for (const auto& [name, value] : env) {
    if (value.size() < kShortestHiddenValue) continue;
    constexpr std::string_view kMark = "[env]";
    for (auto at = text.find(value); at != std::string::npos;
         at = text.find(value, at + kMark.size())) {
      text.replace(at, value.size(), kMark);
    }
  }
  return text;
}

}  // namespace

std::string without_paths(std::string_view text) {
  std::string shown;
  for (std::size_t at = 0; at < text.size();) {
    const auto path = text.substr(at, text[at] == '/' ? end_of_path(text, at) - at : 0);
    const auto last = path.rfind('/');
    if (last == std::string_view::npos || last <= path.find_first_not_of('/')) {
      shown += text[at++];
      continue;
    }
    shown.append("…").append(path.substr(last));
    at += path.size();
  }
  return shown;
}

SeesOutput output_seen_by(const Database& database, const Viewer& viewer) {
  if (!has_secrets_from(database, viewer.audience())) return {};
  // A name with `@` is a trial or a version of the team's own, in a game that only this team sees.
  return [own = viewer.team.public_name()](const std::string& bot) {
    return bot == own || bot.starts_with('@');
  };
}

StoredGame load_public_game(const Database& database, std::int64_t id, const SeesOutput& sees) {
  StoredGame game = load_game(database, id);
  for (const Seat seat : kSeats) {
    if (sees && !sees(game.summary.bots[seat])) withhold_output(game.record, seat);
  }
  const auto& record = game.record;
  if (!record.faults.south && !record.faults.north &&
      std::ranges::all_of(record.answers, &std::string::empty, &Answer::info)) {
    return game;
  }
  PerSeat<BotVersion> versions;
  for (const Seat seat : kSeats) {
    versions[seat] = version_of(database, game.summary.bots[seat], game.summary.versions[seat]);
  }
  const auto redact = [&](std::string& text) {
    for (const Seat seat : kSeats) text = without_values(std::move(text), versions[seat].env);
    text = without_paths(text);
  };
  for (Answer& answer : game.record.answers) redact(answer.info);
  for (const Seat seat : kSeats) {
    if (auto& fault = game.record.faults[seat]) {
      redact(fault->detail);
      redact(fault->output);
    }
  }
  return game;
}

}  // namespace congkak::arena

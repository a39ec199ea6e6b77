#include "arena/reports/bracket_picture.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/unicode.hpp"

namespace congkak::arena {
namespace {

std::string round_title(std::size_t round, std::size_t matches) {
  if (matches == 1) return "Final";
  if (matches == 2) return "Semi-finals";
  if (matches == 4) return "Quarter-finals";
  return fmt::format("Round {}", round + 1);
}

std::string how_it_ended(const BracketMatch& match, const ActiveEntries& active) {
  if (!match.winner) return "";
  std::string text = "  -> " + active.names[*match.winner];
  if (is_walkover(match, active)) return text;
  if (match.settled == Settled::extra_games) text += ", after extra games";
  if (match.settled == Settled::seeds) text += ", on seeds taken";
  if (match.settled == Settled::seeding) text += ", as the higher seed";
  return text;
}

}  // namespace

bool is_walkover(const BracketMatch& match, const ActiveEntries& active) {
  return match.upper && match.lower &&
         (active.entries[*match.upper].disqualified || active.entries[*match.lower].disqualified);
}

std::string draw_bracket(const Bracket& bracket, const ActiveEntries& active) {
  const std::vector<std::string>& names = active.names;
  const auto seeded = [&](std::optional<int> bot) {
    return bot ? fmt::format("[{}] {}", *bot + 1, names[*bot]) : "?";
  };
  std::size_t width = 0;
  for (std::size_t bot = 0; bot < names.size(); ++bot) {
    width = std::max(width, display_width(seeded(static_cast<int>(bot))));
  }
  const auto padded = [&](const std::string& text) {
    return text + std::string(width - display_width(text), ' ');
  };

  std::string picture;
  for (std::size_t round = 0; round < bracket.rounds.size(); ++round) {
    picture += round_title(round, bracket.rounds[round].size()) + "\n";
    for (const BracketMatch& match : bracket.rounds[round]) {
      picture += "  " + padded(seeded(match.upper));
      if (match.settled == Settled::bye) {
        picture += "       bye\n";
        continue;
      }
      const std::string score =
          is_walkover(match, active)
              ? "walkover"
              : fmt::format("{:>5} : {:<5}", match.upper_points, match.lower_points);
      picture += fmt::format("  {:^13}  {}{}\n", score,
                             match.winner ? padded(seeded(match.lower)) : seeded(match.lower),
                             how_it_ended(match, active));
    }
  }
  if (bracket.winner) picture += "Winner: " + names[*bracket.winner] + "\n";
  return picture;
}

}  // namespace congkak::arena

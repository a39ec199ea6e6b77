#include "arena/formats/swiss.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include "arena/common/words.hpp"
#include "arena/formats/format.hpp"
#include "arena/formats/round_match.hpp"
#include "arena/formats/swiss_pairing.hpp"

namespace congkak::arena {
namespace {

/// `swiss.rounds`, or the default for this many bots.
int swiss_round_count(const FormatSpec& format, int bots) {
  if (bots < 2) return 0;
  // Enough to leave one bot unbeaten, and up to two more to sort out the rest.
  const auto fewest = static_cast<int>(std::bit_width(static_cast<unsigned>(bots - 1)));
  return static_cast<int>(
      format.setting("rounds").value_or(std::clamp((bots + 1) / 2, fewest, fewest + 2)));
}

class Swiss final : public Schedule {
 public:
  explicit Swiss(const Lineup& lineup)
      : names_(lineup.names),
        scoring_(lineup.scoring),
        games_(lineup.format.games_or_default()),
        bots_(static_cast<int>(lineup.names.size())),
        rounds_(swiss_round_count(lineup.format, bots_)),
        rows_(lineup.names.size()),
        match_of_(lineup.names.size()) {
    for (int bot = 0; bot < bots_; ++bot) rows_[bot].bot = bot;
    start_round();
  }

  std::optional<GameKey> next() override { return queue_.pop(); }

  void record(const Outcome& outcome) override {
    matches_[match_of_[outcome.key.first]].record(outcome);
    note_games_over(1);
  }

  bool skip(const GameKey& first, const Series& series) override {
    if (!matches_[match_of_[first.first]].skip(series, queue_)) return false;
    note_games_over(games_);
    return true;
  }

  std::optional<std::int64_t> planned() const override { return games_ * rounds_ * (bots_ / 2); }

  std::string status() const override {
    return fmt::format("round {} of {}", std::min(played_ + 1, rounds_), rounds_);
  }

  SwissTable table() const {
    SwissTable table{rows_, played_, rounds_};
    for (SwissRow& row : table.rows) row.buchholz = row.byes * row.points;
    for (const auto [one, other] : history_) {
      if (other == bots_) continue;
      table.rows[one].buchholz += rows_[other].points;
      table.rows[other].buchholz += rows_[one].points;
    }
    std::ranges::sort(table.rows, {}, [](const SwissRow& row) {
      return std::tuple(-row.points, -row.buchholz, -row.game_points, row.bot);
    });
    return table;
  }

 private:
  void note_games_over(std::int64_t games) {
    owed_ -= games;
    if (owed_ > 0) return;
    finish_round();
    start_round();
  }

  void start_round() {
    if (played_ == rounds_) return;
    std::vector<double> points(rows_.size());
    std::ranges::transform(rows_, points.begin(), &SwissRow::points);
    current_ = pair_swiss_round(points, history_);
    matches_.clear();
    for (const auto [one, other] : current_) {
      if (other == bots_) continue;
      match_of_[one] = match_of_[other] = matches_.size();
      matches_.emplace_back(names_, one, other, played_ + 1, scoring_).add_games(games_, queue_);
      owed_ += games_;
    }
  }

  void finish_round() {
    for (const auto [one, other] : current_) {
      if (other == bots_) {
        ++rows_[one].byes;
        rows_[one].points += 1;
        continue;
      }
      const RoundMatch& played = matches_[match_of_[one]];
      add_match(rows_[one], played.points(), played.opponent_points());
      add_match(rows_[other], played.opponent_points(), played.points());
    }
    history_.insert(history_.end(), current_.begin(), current_.end());
    ++played_;
  }

  static void add_match(SwissRow& row, double own, double opponents) {
    row.game_points += own;
    if (own > opponents) {
      ++row.wins;
      row.points += 1;
    } else if (own == opponents) {
      ++row.draws;
      row.points += 0.5;
    } else {
      ++row.losses;
    }
  }

  std::vector<std::string> names_;
  Scoring scoring_;
  std::int64_t games_;
  int bots_;
  int rounds_;
  int played_ = 0;
  std::vector<SwissRow> rows_;  ///< By bot.
  std::vector<SwissPair> history_;

  std::vector<SwissPair> current_;
  std::vector<RoundMatch> matches_;
  std::vector<std::size_t> match_of_;
  std::int64_t owed_ = 0;
  PendingGames queue_;
};

Placings swiss_placings(const Lineup& lineup, const StoredGames& stored) {
  SwissTable table = swiss_table(lineup, stored);
  const auto counts = [&](const SwissRow& row) { return !lineup.disqualified.contains(row.bot); };
  std::ranges::stable_partition(table.rows, counts);
  std::vector<std::optional<std::vector<double>>> merits(table.rows.size());
  std::vector<Placings::Cell> points(merits.size()), buchholz(merits.size()), byes(merits.size());
  for (const SwissRow& row : table.rows) {
    if (counts(row)) merits[row.bot] = std::vector{row.points, row.buchholz, row.game_points};
    points[row.bot] = row.points;
    buchholz[row.bot] = row.buchholz;
    byes[row.bot] = row.byes;
  }
  Placings placings{
      .places = places_by(merits),
      .details = {{"points", points}, {"buchholz", buchholz}, {"byes", byes}},
      .columns = {"place", "bot", "points", "buchholz", "game_points", "won", "tied", "lost",
                  "byes"},
      .heading = fmt::format("After round {} of {}:\n", table.rounds_played, table.rounds),
      .rounds_played = table.rounds_played,
      .rounds = table.rounds};
  std::vector<std::string> winners;
  for (const SwissRow& row : table.rows) {
    const std::string& name = lineup.shown_name(row.bot);
    const auto place = placings.places[row.bot];
    placings.rows.push_back({place ? Placings::Cell(*place) : Placings::Cell(), name, row.points,
                             row.buchholz, row.game_points, row.wins, row.draws, row.losses,
                             row.byes});
    if (!counts(row))
      placings.remarks += name + " is disqualified, and loses every match by walkover.\n";
    if (place == 1 && table.rounds_played == table.rounds) winners.push_back(name);
  }
  if (!winners.empty())
    placings.remarks += (winners.size() > 1 ? "Winners: " : "Winner: ") + listed(winners, 6) + "\n";
  return placings;
}

std::string refuse_fewer_rounds(const FormatSpec& before, const FormatSpec& now, int bots) {
  if (swiss_round_count(now, bots) >= swiss_round_count(before, bots)) return "";
  return "swiss rounds: can be added, but not taken away";
}

}  // namespace

SwissTable swiss_table(const Lineup& lineup, const StoredGames& stored) {
  Swiss swiss(lineup);
  replay_stored(swiss, stored);
  return swiss.table();
}

Format swiss_format() {
  return {.name = "swiss",
          .pairings = Pairings::in_rounds,
          .settings = {{"rounds", FormatSetting::Kind::whole, 1, 1000}},
          .schedule = schedule_of<Swiss>,
          .placings = swiss_placings,
          .refuse_change = refuse_fewer_rounds};
}

}  // namespace congkak::arena

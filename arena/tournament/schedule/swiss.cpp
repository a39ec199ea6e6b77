#include "arena/tournament/schedule/swiss.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include "arena/tournament/schedule/round_match.hpp"
#include "arena/tournament/schedule/swiss_pairing.hpp"

namespace congkak::arena {
namespace {

class Swiss final : public Schedule {
 public:
  Swiss(const TournamentSpec& spec, const std::vector<std::string>& names)
      : names_(names),
        scoring_(spec.scoring),
        games_(spec.games.value_or(kDefaultGames)),
        bots_(static_cast<int>(names.size())),
        rounds_(swiss_round_count(spec, bots_)),
        rows_(names.size()),
        match_of_(names.size()) {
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

}  // namespace

int swiss_round_count(const TournamentSpec& spec, int bots) {
  if (bots < 2) return 0;
  // Enough to leave one bot unbeaten, and up to two more to sort out the rest.
  const auto fewest = static_cast<int>(std::bit_width(static_cast<unsigned>(bots - 1)));
  return spec.swiss_rounds.value_or(std::clamp((bots + 1) / 2, fewest, fewest + 2));
}

std::unique_ptr<Schedule> make_swiss(const TournamentSpec& spec,
                                     const std::vector<std::string>& names) {
  return std::make_unique<Swiss>(spec, names);
}

SwissTable swiss_table(const TournamentSpec& spec, const std::vector<std::string>& names,
                       const StoredGames& stored) {
  Swiss swiss(spec, names);
  replay_stored(swiss, stored);
  return swiss.table();
}

}  // namespace congkak::arena

#include <algorithm>

#include "arena/contest/enrolment.hpp"
#include "arena/contest/hosting/hosted_play.hpp"
#include "arena/contest/references.hpp"
#include "arena/contest/stages.hpp"
#include "arena/contest/teams.hpp"
#include "arena/store/actions.hpp"
#include "arena/store/hosting/ladder.hpp"
#include "arena/store/rulings.hpp"
#include "arena/store/tournaments.hpp"
#include "arena/tournament/tournament_changed.hpp"

namespace congkak::arena {
namespace {

class LadderPlay final : public HostedPlay {
 public:
  explicit LadderPlay(const Means& means) : HostedPlay(means, "play on the ladder") {}

  bool step() override {
    stamp_ = teams_stamp();
    if (played_ == ladder_stamp() && !is_retry_due()) return false;
    played_ = attempt([&] { return play_ladder(); }) ? ladder_stamp() : "";
    wake_at = retry_at_;
    return true;
  }

 private:
  bool is_plan_out_of_date() override {
    return teams_stamp() != stamp_ || hosted_.contest().get() != &contest_;
  }

  /// Also differs once the ladder has been deleted.
  std::string ladder_stamp() const {
    return stamp_ + (find_tournament(database_, contest_.ladder.tournament.name) ? "+" : "-");
  }

  /// Returns whether every version has had its games.
  bool play_ladder() {
    TournamentSpec spec = contest_.ladder.tournament;
    spec.format = {.name = "ladder", .settings = {{"games", contest_.hosting.ladder_games}}};
    std::vector<BotSpec> teams;
    for (const Team& team : enrolled_teams(database_, contest_)) {
      if (const auto version = ladder_version(database_, contest_, team))
        teams.push_back(team_bot(contest_.ladder, team.bot, *version));
    }
    spec.bots = copied_references(database_, contest_, contest_.ladder);
    for (const BotSpec& reference : spec.bots) spec.format.references.push_back(reference.name);
    spec.bots.insert(spec.bots.end(), teams.begin(), teams.end());
    const auto out = disqualified_teams(database_, contest_, 0);
    if (teams.empty() || std::ranges::count_if(spec.bots, [&](const BotSpec& bot) {
                           return !out.contains(bot.name);
                         }) < 2)
      return true;
    bool finished = false;
    try {
      finished = run_without_damaged(spec);
    } catch (const TournamentChanged&) {
      start_ladder_afresh();
      return false;
    }
    if (const auto ladder = find_tournament(database_, spec.name))
      // The run has stored the ratings: see refresh_ratings().
      note_ladder_ratings(database_, contest_.name, ladder->id, unix_now());
    return finished;
  }

  /// Games under other rules or another time cannot be rated with the new ones.
  void start_ladder_afresh() {
    Transaction transaction(database_);
    const std::string news =
        "the ladder's settings have changed, so it starts afresh; its games are kept as " +
        set_aside(database_, require_tournament(database_, contest_.ladder.tournament.name));
    record_action(database_, contest_.name, "redo", news);
    transaction.commit();
    hosted_.log(news);
  }

  std::string stamp_;   ///< teams_stamp() when the step began.
  std::string played_;  ///< ladder_stamp() when it was last played as far as it could be.
};

}  // namespace

std::unique_ptr<HostedPlay> make_ladder_play(const HostedPlay::Means& means) {
  return std::make_unique<LadderPlay>(means);
}

}  // namespace congkak::arena

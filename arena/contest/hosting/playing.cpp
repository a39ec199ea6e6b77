#include "arena/contest/hosting/playing.hpp"

#include <algorithm>

#include "arena/common/files.hpp"
#include "arena/contest/actions/erase_action.hpp"
#include "arena/contest/enrolment.hpp"
#include "arena/contest/hosting/work_loop.hpp"
#include "arena/contest/references.hpp"
#include "arena/contest/stages.hpp"
#include "arena/contest/teams.hpp"
#include "arena/games/cores.hpp"
#include "arena/games/transcript.hpp"
#include "arena/processes/program/version.hpp"
#include "arena/store/actions.hpp"
#include "arena/store/contests.hpp"
#include "arena/store/hosting/challenges.hpp"
#include "arena/store/hosting/ladder.hpp"
#include "arena/store/hosting/uploads.hpp"
#include "arena/store/overviews.hpp"
#include "arena/store/ratings.hpp"
#include "arena/store/rulings.hpp"
#include "arena/store/run_lock.hpp"
#include "arena/store/stored_copies.hpp"
#include "arena/store/teams.hpp"
#include "arena/tournament/run.hpp"
#include "arena/tournament/tournament_changed.hpp"

namespace congkak::arena {

namespace {

constexpr std::size_t kLargestChallengeTranscript = std::size_t{2} << 20;

class HostedGames : private RunObserver {
 public:
  /// `contest` must outlive this.
  HostedGames(Hosted& hosted, const ContestSpec& contest, const Database& database,
              std::stop_token stop)
      : hosted_(hosted), contest_(contest), database_(database), stop_(std::move(stop)) {}

  /// Returns whether there may be more to do.
  bool step() {
    if (is_running(hosted_.database_path, kErasureLock)) {
      rest(std::chrono::milliseconds(100), stop_);
      return true;
    }
    if (unix_now() >= retry_at_) {
      retry_at_ = INT64_MAX;
      for (Part* part : {&stages_, &ladder_}) {
        if (!part->trouble.empty()) part->played.clear();
      }
    }
    const auto core = hosted_.take_shared_core();
    stamp_ = teams_stamp();
    const auto waiting = waiting_challenges(database_, contest_.name);
    // In turn with the rest, so that a stream of challenges holds nothing up for long.
    if (!waiting.empty() && !std::exchange(has_just_challenged_, true)) {
      play_challenge(waiting.front());
      return true;
    }
    has_just_challenged_ = false;
    const std::int64_t deadline = next_deadline();
    wake_at =
        std::min(retry_at_, deadline == INT64_MAX ? deadline : std::max(deadline, unix_now()) + 1);
    stages_stamp_ = stages_stamp(database_);
    const std::string stages = stamp_ + stages_stamp_ + std::to_string(deadline);
    if (stages_.played != stages) {
      if (attempt(stages_, [&] { return play_due_stages(deadline); })) stages_.played = stages;
      return true;
    }
    if (ladder_.played == ladder_stamp()) return !waiting.empty();
    if (attempt(ladder_, [&] { return play_ladder(); })) ladder_.played = ladder_stamp();
    return true;
  }

  std::int64_t wake_at = INT64_MAX;

 private:
  using Time = std::chrono::steady_clock;

  /// The stages, or the ladder. Trouble in one does not hold up the other.
  struct Part {
    std::string name;
    std::string played;  ///< The stamp when it was last played as far as it could be.
    std::string trouble;

    void add_trouble(const std::string& text) { trouble += (trouble.empty() ? "" : ". ") + text; }
  };

  /// Returns whether `play` has done all that it can for now. What it could not do is shown as the
  /// part's trouble, and is tried again soon.
  bool attempt(Part& part, const std::function<bool()>& play) {
    constexpr std::int64_t kSecondsToRetry = 5;
    part.trouble.clear();
    bool is_done = true;
    try {
      is_done = play();
    } catch (const Interrupted&) {
      throw;
    } catch (const std::exception& error) {
      part.add_trouble(error.what());
    }
    hosted_.set_trouble(part.name, part.trouble);
    if (!part.trouble.empty()) retry_at_ = std::min(retry_at_, unix_now() + kSecondsToRetry);
    return is_done;
  }

  std::string teams_stamp() const {
    return entrants_stamp(database_) + std::to_string(names_stamp(database_));
  }

  /// Takes the teams whose stored copies are damaged out of `spec`. Returns whether there were any.
  bool leave_out_damaged(TournamentSpec& spec, Part& part) const {
    return std::erase_if(spec.bots, [&](const BotSpec& bot) {
             if (!bot.submitted || is_reference(contest_, bot.name)) return false;
             const BotVersion version = find_submission(database_, *bot.submitted);
             const auto damage = find_damage(program_of(database_, version).dir,
                                             load_copy(database_, version.folder).files);
             if (damage) {
               part.add_trouble(fmt::format(
                   "{} goes on without {}, whose stored copy is damaged: {}; put that back, or "
                   "submit the same files again",
                   spec.name, in_quotes(bot.name), *damage));
             }
             return damage.has_value();
           }) > 0;
  }

  /// For the ladder and gauntlets, in which no team's games depend on another team.
  bool run_without_damaged(TournamentSpec spec, Part& part) {
    try {
      return run(spec);
    } catch (const Failure&) {
      if (!leave_out_damaged(spec, part)) throw;
    }
    const bool has_team = spec.bots.size() > spec.format.references.size();
    return !has_team || spec.bots.size() < 2 || run(spec);
  }

  /// The Unix time of the first deadline for which work may still arrive.
  std::int64_t next_deadline() const {
    for (const std::int64_t deadline : all_deadlines(database_, contest_)) {
      // The extra second lets the server accept the connections of the last moment.
      if (unix_now() <= deadline + 1 || hosted_.pending_requests.any_begun_by(deadline))
        return deadline;
    }
    return INT64_MAX;
  }

  /// Also differs once the ladder has been deleted.
  std::string ladder_stamp() const {
    return stamp_ + (find_tournament(database_, contest_.ladder.tournament.name) ? "+" : "-");
  }

  /// Returns whether all that are due before `deadline` are finished.
  bool play_due_stages(std::int64_t deadline) {
    bool has_played = false;
    const auto is_wanted = [&](const StagePlan& plan) {
      if (plan.needs_redo) on_warning(plan.tournament.name + " is out of date: " + plan.reason);
      return plan.is_due && !plan.needs_redo && plan.state != StagePlan::State::finished;
    };
    const auto play = [&](const TournamentSpec& spec) {
      return has_played =
                 spec.format.references.empty() ? run(spec) : run_without_damaged(spec, stages_);
    };
    if (!play_stages(database_, contest_, deadline, is_wanted, play, hosted_.log)) return false;
    if (!has_played || !stages_.trouble.empty()) return true;
    if (const auto warning = strays_warning(database_, contest_)) on_warning(*warning);
    hosted_.log("the due stages are played, and stay hidden until they are published");
    return true;
  }

  /// Returns whether the tournament is finished.
  bool run(TournamentSpec spec) {
    const int cores = static_cast<int>(hosted_.game_cores.size());
    spec.run.concurrency = std::min(spec.run.concurrency.value_or(cores), cores);
    began_ = Time::now();
    role_ = spec.purpose.role;
    return !run_tournament(spec, {hosted_.database_path, hosted_.database_path}, stop_, *this)
                .tournament.finished.empty();
  }

  /// Planning takes longer in a large field, so play goes on for a multiple of that.
  void on_start(const Plan& /*plan*/) override {
    may_pause_at_ = Time::now() + 3 * (Time::now() - began_);
    const Part& part = role_ == Role::ladder ? ladder_ : stages_;
    if (role_ != Role::challenge) hosted_.set_trouble(part.name, part.trouble);
  }

  bool wants_pause() override {
    if (hosted_.is_short_of_disk() || is_running(hosted_.database_path, kErasureLock)) return true;
    if (role_ == Role::challenge || Time::now() < may_pause_at_) return false;
    if (role_ == Role::ladder && (unix_now() > wake_at || stages_stamp(database_) != stages_stamp_))
      return true;
    return teams_stamp() != stamp_ || hosted_.contest().get() != &contest_ ||
           !waiting_challenges(database_, contest_.name).empty() ||
           (hosted_.game_cores == hosted_.service_cores &&
            !waiting_uploads(database_, contest_.name).empty());
  }

  void on_warning(const std::string& warning) override {
    if (warned_.insert(warning).second) hosted_.log(warning);
  }
  int times_signalled() const override { return hosted_.times_signalled(); }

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
      finished = run_without_damaged(spec, ladder_);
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

  int version_of_opponent(const Challenge& challenge) const {
    // After a restart the challenge goes on against the version that it began with.
    if (const auto begun = find_tournament(database_, challenge.tournament(contest_.name))) {
      if (const Entry* entry = begun->current_entry(challenge.opponent))
        return entry->version.number;
    }
    for (const Team& team : load_teams(database_, contest_)) {
      if (team.bot == challenge.opponent && team.current_attempt() != nullptr)
        return *team.current_attempt()->version;
    }
    throw InputError("the opponent has no bot any more");
  }

  TournamentSpec challenge_tournament(const Challenge& challenge,
                                      const std::string& challenger) const {
    TournamentSpec spec = contest_.ladder.tournament;
    spec.name = challenge.tournament(contest_.name);
    spec.format = {.games = challenge.games};
    spec.purpose = {.role = Role::challenge, .contest = contest_.name, .team = challenge.team};
    spec.conditions.seed.reset();
    spec.anchor.reset();
    spec.run.concurrency = spec.run.batch = 1;
    spec.run.transcripts = hosted_.work_folder + "/transcripts";
    spec.run.most_transcript_bytes = kLargestChallengeTranscript;
    spec.bots = copied_references(database_, contest_, contest_.ladder);
    std::erase_if(spec.bots,
                  [&](const BotSpec& reference) { return reference.name != challenge.opponent; });
    if (spec.bots.empty())
      spec.bots.push_back(
          team_bot(contest_.ladder, challenge.opponent, version_of_opponent(challenge)));
    spec.bots.push_back(team_bot(contest_.ladder, challenger, challenge.version));
    return spec;
  }

  void play_challenge(Challenge challenge) {
    begin_challenge(database_, challenge.id);
    const std::string challenger = load_stored_team(database_, challenge.team).bot;
    try {
      if (!run(challenge_tournament(challenge, challenger))) return;
    } catch (const InputError& error) {
      hosted_.log("a challenge could not be played: " + std::string(error.what()));
      challenge.problem = "it could not be played; the organiser's log says why";
    }
    const fs::path folder = fs::path(hosted_.work_folder) / "transcripts" /
                            as_file_name(challenge.tournament(contest_.name));
    const fs::path own = folder / (as_file_name(challenger) + ".table-1.log");
    end_challenge(database_, challenge, fs::exists(own) ? read_file(own, SIZE_MAX - 1) : "");
    fs::remove_all(folder);
  }

  Hosted& hosted_;
  const ContestSpec& contest_;
  const Database& database_;
  std::stop_token stop_;
  std::string stamp_, stages_stamp_;  ///< teams_stamp() and stages_stamp() when the step began.
  Part stages_{"play in the stages"}, ladder_{"play on the ladder"};
  std::int64_t retry_at_ = INT64_MAX;  ///< The Unix time for the parts that have trouble.
  bool has_just_challenged_ = false;
  Role role_ = Role::ladder;  ///< Of the tournament in play.
  Time::time_point began_, may_pause_at_;
  std::set<std::string> warned_;
};

}  // namespace

void play_hosted_games(Hosted& hosted, const Database& database, const std::stop_token& stop) {
  keep_this_thread_on(hosted.game_cores);
  std::shared_ptr<const HostedContest> contest;
  std::optional<HostedGames> games;
  std::int64_t wake_at = INT64_MAX;
  const auto step = [&] {
    // After an edit, nothing that was known of the stages or the ladder holds any more.
    if (auto latest = hosted.contest(); latest != contest) {
      games.emplace(hosted, *latest, database, stop);
      contest = std::move(latest);
    }
    const bool is_busy = games->step();
    wake_at = games->wake_at;
    return is_busy;
  };
  work_until_stopped(hosted, "play", database, step, wake_at, stop);
}

}  // namespace congkak::arena

#include <future>

#include "arena/common/files.hpp"
#include "arena/common/hash.hpp"
#include "arena/contest/hosting/hosted_play.hpp"
#include "arena/contest/hosting/trial_files.hpp"
#include "arena/contest/references.hpp"
#include "arena/contest/stages.hpp"
#include "arena/contest/teams.hpp"
#include "arena/games/transcript.hpp"
#include "arena/store/hosting/challenges.hpp"
#include "arena/store/teams.hpp"
#include "arena/store/tournaments.hpp"

namespace congkak::arena {
namespace {

constexpr std::size_t kLargestChallengeTranscript = std::size_t{2} << 20;
/// Each keeps two processes between its turns, which bounds how many can be in play.
constexpr std::size_t kMostChallengesAtOnce = 32;

class OneChallenge final : public HostedPlay {
 public:
  OneChallenge(const Means& means, Challenge challenge)
      : HostedPlay(means, "play of a challenge"), challenge_(std::move(challenge)) {}

  bool step() override {
    attempt([&] {
      play_challenge(challenge_);
      return true;
    });
    if (!trouble_.empty()) rest(std::chrono::seconds(retry_at_ - unix_now()), stop_);
    return false;
  }

 private:
  bool is_plan_out_of_date() override { return false; }

  int version_of_opponent(const Challenge& challenge) const {
    // After a restart the challenge goes on against the version that it began with.
    if (const auto begun = find_tournament(database_, challenge.tournament(contest_.name))) {
      if (const Entry* entry = begun->current_entry(challenge.opponent))
        return entry->version.number;
    }
    const auto stored =
        find_team_shown_as(database_, contest_.name, public_name_of(database_, challenge.opponent));
    if (stored && takes_part(database_, contest_, *stored)) {
      const Team team = load_team(database_, contest_, stored->id);
      if (const auto* attempt = team.current_attempt()) return *attempt->version;
    }
    throw InputError("the opponent has no bot any more");
  }

  BotSpec opposing_team(const Challenge& challenge) const {
    const auto own = own_version_in(challenge.opponent);
    if (!own) return team_bot(contest_.ladder, challenge.opponent, version_of_opponent(challenge));
    // The two bots of a tournament need different names.
    BotSpec bot = team_bot(contest_.ladder, load_stored_team(database_, challenge.team).bot, *own);
    bot.name = challenge.opponent;
    return bot;
  }

  TournamentSpec challenge_tournament(const Challenge& challenge,
                                      const std::string& challenger) const {
    TournamentSpec spec = contest_.ladder.tournament;
    spec.name = challenge.tournament(contest_.name);
    spec.format = {.games = challenge.games};
    spec.purpose = {.role = Role::challenge, .contest = contest_.name, .team = challenge.team};
    // Each challenge has its own games, which give away nothing of the ladder's.
    if (auto& seed = spec.conditions.seed) {
      Sha256 hash;
      hash.add_field(*seed);
      hash.add_field(spec.name);
      seed = to_hex(hash.finish());
    }
    spec.anchor.reset();
    spec.run.concurrency = spec.run.batch = 1;
    spec.run.transcripts = hosted_.work_folder + "/transcripts";
    spec.run.most_transcript_bytes = kLargestChallengeTranscript;
    spec.bots = copied_references(database_, contest_, contest_.ladder);
    std::erase_if(spec.bots,
                  [&](const BotSpec& reference) { return reference.name != challenge.opponent; });
    if (spec.bots.empty()) spec.bots.push_back(opposing_team(challenge));
    spec.bots.push_back(team_bot(contest_.ladder, challenger, challenge.version));
    return spec;
  }

  void play_challenge(Challenge challenge) {
    begin_challenge(database_, challenge.id);
    const std::string challenger =
        challenge.is_trial ? kTrialBot : load_stored_team(database_, challenge.team).bot;
    try {
      if (!run(challenge_tournament(challenge, challenger))) return;
    } catch (const InputError& error) {
      hosted_.log("a challenge could not be played: " + std::string(error.what()));
      challenge.problem = "it could not be played; the organiser's log says why";
    } catch (const Failure& failure) {
      // Waiting for the organiser to mend a copy would hold up this team's later challenges.
      TournamentSpec spec = challenge_tournament(challenge, challenger);
      if (!leave_out_damaged(spec)) throw;
      trouble_.clear();
      hosted_.log("a challenge could not be played: " + std::string(failure.what()));
      challenge.problem = "the site's copy of one of the two bots is damaged; tell the organiser";
    }
    const fs::path folder = transcripts_of(challenge, contest_.name, hosted_.database_path);
    std::string transcript;
    for (const char* ending : {".table-1.log", ".workers.log"}) {
      const fs::path own = folder / (as_file_name(challenger) + ending);
      if (fs::exists(own)) transcript += read_file(own, SIZE_MAX - 1);
    }
    end_challenge(database_, challenge, transcript);
    fs::remove_all(folder);
    if (!challenge.is_trial) return;
    Transaction transaction(database_);
    remove_spent_trials(database_);
    transaction.commit();
  }

  Challenge challenge_;
};

/// Keeps each team's first waiting challenge in play, on a thread of its own.
class ChallengePlay final : public HostedPlay {
 public:
  explicit ChallengePlay(const Means& means)
      : HostedPlay(means, "play of a challenge"), means_(means) {}
  ~ChallengePlay() override { ending_.request_stop(); }
  ChallengePlay(const ChallengePlay&) = delete;
  ChallengePlay& operator=(const ChallengePlay&) = delete;

  bool step() override {
    using namespace std::chrono_literals;
    for (auto one = in_play_.begin(); one != in_play_.end();) {
      const auto team = one++;
      if (team->second.wait_for(0s) == std::future_status::ready)
        in_play_.extract(team).mapped().get();
    }
    for (const Challenge& challenge : waiting_challenges(database_, contest_.name)) {
      if (in_play_.size() == kMostChallengesAtOnce || in_play_.contains(challenge.team)) continue;
      in_play_[challenge.team] =
          std::async(std::launch::async, [this, challenge] { play(challenge); });
    }
    if (!in_play_.empty()) rest(50ms, stop_);
    return !in_play_.empty();
  }

 private:
  bool is_plan_out_of_date() override { return false; }

  void play(const Challenge& challenge) const {
    const auto database = Database::open_to_write(hosted_.database_path);
    OneChallenge({hosted_, means_.pool, contest_, *database, ending_.get_token()}, challenge)
        .step();
  }

  Means means_;
  std::stop_source ending_;
  std::map<std::int64_t, std::future<void>> in_play_;  ///< By team. Destroying one waits for it.
};

}  // namespace

std::unique_ptr<HostedPlay> make_challenge_play(const HostedPlay::Means& means) {
  return std::make_unique<ChallengePlay>(means);
}

}  // namespace congkak::arena

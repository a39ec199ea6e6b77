#include "arena/web/hosting/host.hpp"

#include "arena/common/errors.hpp"
#include "arena/common/private_files.hpp"
#include "arena/contest/enrolment.hpp"
#include "arena/contest/hosting/checking.hpp"
#include "arena/contest/hosting/comparing.hpp"
#include "arena/contest/hosting/loss_analysis.hpp"
#include "arena/contest/hosting/playing.hpp"
#include "arena/contest/references.hpp"
#include "arena/reports/analysis/review.hpp"
#include "arena/store/contests.hpp"

namespace congkak::arena {

namespace {

SiteOptions with_access(SiteOptions options, const Hosted& hosted, Access& access) {
  options.contest = [&hosted] { return hosted.contest(); };
  options.identify = [&access](const HttpRequest& request) { return access.identify(request); };
  return options;
}

/// Comes before any page is served, so that none shows a secret or a person's name. Returns the
/// contest's id.
std::int64_t open_contest(const Database& database, const ContestSpec& contest) {
  Transaction transaction(database);
  mark_hosted(database, contest.name);
  enrol_teams(database, contest);
  transaction.commit();
  return find_contest(database, contest.name).value();
}

/// A game that a team has asked for gets a longer look than one that the host picked.
void run_analysis(const Database& database, search::Knowledge& knowledge, const Analysis& analysis,
                  const std::stop_token& stop) {
  constexpr std::uint64_t kNodesForEachChoice = 30'000, kSpareNodes = 3'000'000;
  const Goal goal = goal_of_game(database, analysis.game);
  if (!analysis.asked && !load_verdicts(database, analysis.game, goal).empty()) return;
  Reviewer(database, knowledge,
           {.nodes = kNodesForEachChoice,
            .stop = stop,
            .goal = goal,
            .spare_nodes = analysis.asked ? kSpareNodes : 0})
      .review(analysis.game);
}

}  // namespace

Host::Host(Hosted& hosted, SiteOptions options, const std::stop_token& stop)
    : hosted_(hosted),
      edits_(hosted),
      database_(Database::open_to_write(hosted.database_path)),
      lock_(hosted.database_path, "a host"),
      calls_(hosted, *database_, stop),
      access_(hosted, open_contest(*database_, *hosted.contest())),
      site_(with_access(std::move(options), hosted, access_)),
      stop_(stop) {
  // A host that was killed may have left some behind.
  fs::remove_all(hosted.work_folder + "/bodies");
  clear_host_troubles(hosted.database_path);
  create_private_folder(hosted.work_folder + "/bodies");
  for (const std::string& warning : copy_references(*database_, *hosted.contest(), stop))
    hosted.log(warning);
  for (const auto& routes :
       {visitor_routes(calls_, access_), author_routes(hosted), team_routes(calls_, hosted),
        progress_routes(calls_), result_routes(calls_), organiser_routes(calls_)}) {
    for (const Route& route : routes) site_.router().add(route);
  }
}

void Host::start_work() {
  const auto start = [this](auto work) {
    threads_.emplace_back([this, work, database = Database::open_to_write(hosted_.database_path)](
                              const std::stop_token& own) {
      std::stop_source either;
      const std::stop_callback on_own(own, [&] { either.request_stop(); });
      const std::stop_callback on_callers(stop_, [&] { either.request_stop(); });
      work(*database, either.get_token());
    });
  };
  start([this](const Database& database, const std::stop_token& stop) {
    play_hosted_games(hosted_, database, stop);
  });
  start([this](const Database& database, const std::stop_token& stop) {
    edits_.follow(database, stop);
  });
  start([this](const Database& database, const std::stop_token& stop) {
    check_uploads(hosted_, database, stop);
  });
  start([this](const Database& database, const std::stop_token& stop) {
    search::Knowledge knowledge(std::size_t{16} << 20);
    analyse_losses(
        hosted_, database,
        [&](const Analysis& analysis) { run_analysis(database, knowledge, analysis, stop); }, stop);
  });
  start([this](const Database& database, const std::stop_token& stop) {
    compare_final_versions(hosted_, database, stop);
  });
}

}  // namespace congkak::arena

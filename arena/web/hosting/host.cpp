#include "arena/web/hosting/host.hpp"

#include "arena/common/errors.hpp"
#include "arena/contest/hosting/checking.hpp"
#include "arena/contest/hosting/playing.hpp"
#include "arena/contest/references.hpp"
#include "arena/reports/analysis/review.hpp"

namespace congkak::arena {

namespace {

constexpr std::uint64_t kNodesForAHostedChoice = 30'000;

SiteOptions with_access(SiteOptions options, const Hosted& hosted, Access& access) {
  options.default_tournament = hosted.contest.ladder.tournament.name;
  options.sight_of = [&access](const HttpRequest& request) { return access.sight_of(request); };
  return options;
}

}  // namespace

HttpResponse json_response(const Value& value, int status) {
  return {.status = status, .body = to_json(value)};
}

Host::Host(Hosted& hosted, SiteOptions options, const std::stop_token& stop)
    : hosted_(hosted),
      database_(Database::open_to_write(hosted.database_path)),
      lock_(hosted.database_path, "a host"),
      connections_(hosted.database_path, true),
      access_(hosted),
      site_(with_access(std::move(options), hosted, access_)),
      stop_(stop) {
  // A host that was killed may have left some behind.
  fs::remove_all(hosted.work_folder + "/bodies");
  fs::create_directories(hosted.work_folder + "/bodies");
  for (const std::string& warning : copy_references(*database_, hosted.contest, stop))
    hosted.log(warning);
  for (const auto& routes :
       {visitor_routes(hosted, access_), team_routes(hosted), organiser_routes(hosted)}) {
    for (const HostedRoute& route : routes) add(route);
  }
}

void Host::add(HostedRoute route) {
  const auto call = [this, open = route.open](const HttpRequest& request, const Arguments& query,
                                              bool changes, const auto& work) {
    const Viewer viewer = access_.admit(request, open);
    const auto on = [&](const Database& database) {
      work(Call{hosted_, hosted_.contest, viewer, request, query, database});
      return Value();
    };
    if (!changes) return connections_.read(on);
    const std::lock_guard lock(write_mutex_);
    while (true) {
      try {
        return on(*database_);
      } catch (const DatabaseLocked& error) {
        // An upload that was on time cannot be sent again later, so it waits as long as it takes.
        if (request.body_file.empty() || stop_.stop_requested()) throw;
        hosted_.log("an upload is waiting: " + std::string(error.what()));
      } catch (const Failure&) {
        if (hosted_.is_short_of_disk())
          throw HttpError(507, "the site's disk is full, so this was not stored; try again later");
        throw;
      }
    }
  };
  Route added{.method = route.method,
              .path = route.path,
              .parameters = route.parameters,
              .most_body_bytes = route.most_body_bytes};
  if (route.before_body)
    added.before_body = [=](const HttpRequest& request, const Arguments& query) {
      call(request, query, false, route.before_body);
    };
  added.answer = [=](const HttpRequest& request, const Arguments& query) {
    HttpResponse response;
    call(request, query, route.method != "GET",
         [&](const Call& one) { response = route.answer(one); });
    response.headers.emplace_back("Cache-Control", "no-store");
    return response;
  };
  site_.router().add(std::move(added));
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
    search::Knowledge knowledge(std::size_t{16} << 20);
    check_uploads(
        hosted_, database,
        [&](const Database& own, std::int64_t game) {
          Reviewer(own, knowledge, {kNodesForAHostedChoice, 1, stop}).review(game);
        },
        stop);
  });
}

}  // namespace congkak::arena

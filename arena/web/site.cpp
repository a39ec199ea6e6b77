#include "arena/web/site.hpp"

#include <malloc.h>

#include <algorithm>

#include "arena/common/errors.hpp"
#include "arena/common/model/enum_words.hpp"
#include "arena/store/game_pages.hpp"
#include "arena/web/game_documents.hpp"
#include "arena/web/page_files.hpp"

namespace congkak::arena {
namespace {

constexpr std::int64_t kUsualPage = 25;
constexpr std::int64_t kLongestPage = 200;
constexpr std::size_t kLargeReplayBytes = 250'000;

GameFilter filter_in(const Arguments& query) {
  GameFilter filter{.tournament = query.text("tournament"),
                    .bot = query.text("bot"),
                    .opponent = query.text("opponent")};
  if (const auto reason = query.one_of("reason", enum_words<Reason>(kReasonCount, {"fault"}))) {
    if (*reason < kReasonCount) filter.reason = static_cast<Reason>(*reason);
    filter.faults_only = *reason == kReasonCount;
  }
  if (const auto result =
          query.one_of("result", enum_words<Result>(kResultCount, {"win", "loss"}))) {
    if (*result < kResultCount) filter.result = static_cast<Result>(*result);
    filter.bot_won = *result == kResultCount;
    filter.bot_lost = *result == kResultCount + 1;
  }
  if (!filter.bot && (filter.opponent || filter.bot_won || filter.bot_lost)) {
    throw InputError("an opponent, a win or a loss needs a bot");
  }
  return filter;
}

Value page_of_games(const Database& database, const Arguments& query) {
  const GameFilter filter = filter_in(query);
  if (filter.tournament) known_tournament(database, *filter.tournament);
  if (filter.bot) check_known_bot(database, *filter.bot);
  if (filter.opponent) check_known_bot(database, *filter.opponent);
  const std::int64_t limit = query.integer("limit", 1, kLongestPage).value_or(kUsualPage);
  auto ids =
      newest_games(database, filter, limit + 1,
                   query.integer("before", 1, INT64_MAX).value_or(INT64_MAX), scope_in(query));
  const bool more = std::ssize(ids) > limit;
  if (more) ids.pop_back();
  return Value::Object{{"games", game_summaries(database, ids)},
                       {"next", more ? Value(ids.back()) : Value()}};
}

std::string latest_tournament(const Database& database) {
  const auto names = tournament_names(database);
  if (names.empty()) throw HttpError(404, "there is no tournament yet");
  return names.front().name;
}

}  // namespace

Site::Site(SiteOptions options)
    : options_(std::move(options)),
      connections_(options_.database, static_cast<bool>(options_.sight_of)),
      human_games_(options_.bots_folder),
      router_([this](const HttpRequest& request) { check_host(request, options_.hosts); },
              options_.log) {
  add_data_routes();
  add_replay_route();
  add_play_route();
  add_page_files();
}

HttpHeaders Site::security_headers() {
  return {{"Content-Security-Policy", std::string(kContentPolicy) + "; frame-ancestors 'none'"},
          {"X-Content-Type-Options", "nosniff"},
          {"Cross-Origin-Resource-Policy", "same-origin"},
          {"Referrer-Policy", "same-origin"},
          {"Cache-Control", "no-cache"}};
}

void Site::add_reading(const std::string& path, Route::Parameters parameters, Reading reading) {
  const auto answer = [this, reading = std::move(reading)](const HttpRequest& request,
                                                           const Arguments& query) {
    const Sight sight = sight_of(request);
    const Value value = connections_.read(
        [&](const Database& database) {
          return reading({database, sight.listed.empty() ? documents_ : limited_documents_, query,
                          sight.sees_output});
        },
        {sight.listed, true});
    return HttpResponse{.body = to_json(value)};
  };
  router_.add({.path = path, .parameters = std::move(parameters), .answer = answer});
}

void Site::add_data_routes() {
  add_reading("/api/site", {}, [this](const Reader& reader) {
    Value::Object fields = Documents::names(reader.database);
    fields.push_back({"opponents", options_.play ? human_games_.opponents() : Value::List()});
    if (options_.sight_of) fields.push_back({"hosted", true});
    return fields;
  });
  add_reading("/api/tournaments", {},
              [](const Reader& reader) { return Documents::tournaments(reader.database); });
  add_reading("/api/tournament", {.required = {"name"}}, [](const Reader& reader) {
    return reader.documents.tournament(reader.database, reader.query["name"]);
  });
  add_reading(
      "/api/standings", {.optional = {"tournament"}}, [this](const Reader& reader) -> Value {
        const std::string name =
            reader.query.text("tournament").value_or(options_.default_tournament);
        if (name.empty())
          return reader.documents.standings(reader.database, latest_tournament(reader.database));
        // A ladder has no standings until two bots are on it.
        if (name == options_.default_tournament &&
            std::ranges::count(tournament_names(reader.database), name, &TournamentName::name) == 0)
          return Value::List();
        return reader.documents.standings(reader.database, name);
      });
  add_reading("/api/tunes", {},
              [](const Reader& reader) { return Documents::tunes(reader.database); });
  add_reading("/api/tune", {.required = {"name"}}, [](const Reader& reader) {
    return Documents::tune(reader.database, reader.query["name"]);
  });
  add_reading("/api/bots", {},
              [](const Reader& reader) { return Documents::bots(reader.database); });
  add_reading("/api/bot", {.required = {"name"}}, [](const Reader& reader) {
    return reader.documents.bot(reader.database, reader.query["name"], reader.sees_output);
  });
  add_reading("/api/games",
              {.optional = {"tournament", "bot", "opponent", "result", "reason", "before", "limit",
                            "fault", "status"}},
              [](const Reader& reader) { return page_of_games(reader.database, reader.query); });
}

void Site::add_replay_route() {
  const auto answer = [this](const HttpRequest& request, const Arguments& query) {
    const Sight sight = sight_of(request);
    const std::int64_t id = query.integer("id", 1, INT64_MAX).value();
    // A long game takes 60 MB to put together, so replays are made one at a time, and the memory
    // goes back to the system. Each thread would otherwise keep that much for itself.
    const std::lock_guard lock(replay_mutex_);
    HttpResponse response{.body = to_json(connections_.read(
                              [&](const Database& database) {
                                return replay_document(database, id, sight.sees_output);
                              },
                              {sight.replayed, false}))};
    if (response.body.size() > kLargeReplayBytes) ::malloc_trim(0);
    return response;
  };
  router_.add({.path = "/api/game", .parameters = Route::Parameters{{"id"}, {}}, .answer = answer});
}

void Site::add_play_route() {
  const auto answer = [this](const HttpRequest&, const Arguments& query) {
    if (!options_.play) throw HttpError(403, "play is switched off on this server");
    return HttpResponse{.body = to_json(human_games_.step(query))};
  };
  router_.add({.method = "POST",
               .path = "/api/play",
               .parameters = Route::Parameters{{"bot"}, {"rules", "seat", "moves", "hole"}},
               .answer = answer});
}

void Site::add_page_files() {
  for (const auto& [path, content] : page_files(DataSource::server)) {
    const auto answer = [response = HttpResponse{.content_type = std::string(content_type_of(path)),
                                                 .body = content}](
                            const HttpRequest&, const Arguments&) { return response; };
    router_.add({.path = "/" + path, .answer = answer});
    if (path == "index.html") router_.add({.path = "/", .answer = answer});
  }
}

}  // namespace congkak::arena

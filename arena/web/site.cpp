#include "arena/web/site.hpp"

#include <malloc.h>

#include <algorithm>

#include "arena/common/errors.hpp"
#include "arena/common/model/enum_words.hpp"
#include "arena/contest/stages.hpp"
#include "arena/store/game_pages.hpp"
#include "arena/web/game_documents.hpp"
#include "arena/web/page_files.hpp"
#include "arena/web/rows.hpp"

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
      connections_(options_.database, options_.contest != nullptr
                                          ? ReadConnections::Lifetime::reused
                                          : ReadConnections::Lifetime::fresh),
      human_games_(options_.bots_folder),
      router_(
          [this](const HttpRequest& request) {
            check_host(request, options_.hosts);
            return options_.identify(request);
          },
          options_.log) {
  add_data_routes();

  add_page_files();
}

HttpHeaders Site::security_headers() {
  return {{"Content-Security-Policy", std::string(kContentPolicy) + "; frame-ancestors 'none'"},
          {"X-Content-Type-Options", "nosniff"},
          {"Cross-Origin-Resource-Policy", "same-origin"},
          {"Referrer-Policy", "same-origin"},
          {"Cache-Control", "no-cache"}};
}

Route::Answer Site::reading(std::function<Value(const Reader&)> read) {
  return [this, read = std::move(read)](const Call& call) {
    const Audience audience = call.viewer.audience();
    Value value;
    connections_.read(audience, [&](const Database& database) {
      value = read({call, database, audience.is_public ? public_documents_ : documents_});
    });
    return HttpResponse{.body = to_json(value)};
  };
}

Value Site::standings(const Reader& reader) const {
  const auto name = reader.query.text("tournament");
  const Slice slice = slice_in(reader.query);
  if (options_.contest == nullptr)
    return reader.documents.standings(reader.database,
                                      name ? *name : latest_tournament(reader.database), slice);
  const std::string ladder = options_.contest()->ladder.tournament.name;
  // A ladder has no standings until two bots are on it.
  if (name.value_or(ladder) == ladder && !find_tournament_name(reader.database, ladder))
    return Value::List();
  return reader.documents.standings(reader.database, name.value_or(ladder), slice);
}

bool Site::offers_solver(const Viewer& viewer, const Database& database) const {
  return options_.contest == nullptr || viewer.role == Viewer::Role::organiser ||
         has_ended(database, *options_.contest());
}

HttpResponse Site::replay(const Call& call) {
  const std::int64_t id = call.query.integer("id", 1, INT64_MAX).value();
  Audience audience = call.viewer.audience();
  if (call.viewer.role == Viewer::Role::team) audience.team = call.viewer.team.id;
  // A long game takes 60 MB to put together, so replays are made one at a time, and the memory
  // goes back to the system. Each thread would otherwise keep that much for itself.
  const std::lock_guard lock(replay_mutex_);
  HttpResponse response;
  connections_.read(audience, [&](const Database& database) {
    response.body = to_json(replay_document(database, id, output_seen_by(database, call.viewer)));
  });
  if (response.body.size() > kLargeReplayBytes) ::malloc_trim(0);
  return response;
}

HttpResponse Site::play(const Call& call) {
  if (!options_.play) throw HttpError(403, "play is switched off on this server");
  if (options_.contest != nullptr && call.query["bot"] == HumanGames::kSolver) {
    connections_.read(call.viewer.audience(), [&](const Database& database) {
      if (!offers_solver(call.viewer, database))
        throw HttpError(403, "the solver plays only once the contest has ended");
    });
  }
  return {.body = to_json(human_games_.step(call.query))};
}

void Site::add_data_routes() {
  const auto get = [this](const std::string& path, Route::Parameters parameters,
                          Route::Answer answer) {
    router_.add({.path = path,
                 .open = Open::to_all,
                 .parameters = std::move(parameters),
                 .answer = std::move(answer)});
  };
  const std::vector<std::string> slice{"offset", "limit", "search"};
  get("/api/site", {.optional = slice}, reading([this](const Reader& reader) {
        Value::Object fields = Documents::names(reader.database, slice_in(reader.query));
        fields.push_back({"opponents", options_.play ? human_games_.opponents(offers_solver(
                                                           reader.viewer, reader.database))
                                                     : Value::List()});
        if (options_.contest != nullptr) fields.push_back({"hosted", true});
        return fields;
      }));
  get("/api/tournaments", {},
      reading([](const Reader& reader) { return reader.documents.tournaments(reader.database); }));
  get("/api/tournament", {.required = {"name"}, .optional = slice},
      reading([](const Reader& reader) {
        return reader.documents.tournament(reader.database, reader.query["name"],
                                           slice_in(reader.query));
      }));
  get("/api/standings", {.optional = {"tournament", "offset", "limit", "search"}},
      reading([this](const Reader& reader) { return standings(reader); }));
  get("/api/tunes", {},
      reading([](const Reader& reader) { return Documents::tunes(reader.database); }));
  get("/api/tune", {.required = {"name"}}, reading([](const Reader& reader) {
        return Documents::tune(reader.database, reader.query["name"]);
      }));
  get("/api/bots", {.optional = slice}, reading([](const Reader& reader) {
        return Documents::bots(reader.database, slice_in(reader.query));
      }));
  get("/api/bot", {.required = {"name"}}, reading([](const Reader& reader) {
        return reader.documents.bot(reader.database, reader.query["name"],
                                    output_seen_by(reader.database, reader.viewer));
      }));
  get("/api/games",
      {.optional = {"tournament", "bot", "opponent", "result", "reason", "before", "limit", "fault",
                    "status"}},
      reading([](const Reader& reader) { return page_of_games(reader.database, reader.query); }));
  get("/api/game", {.required = {"id"}}, [this](const Call& call) { return replay(call); });
  router_.add({.method = "POST",
               .path = "/api/play",
               .open = Open::to_all,
               .parameters = Route::Parameters{{"bot"}, {"rules", "seat", "moves", "hole"}},
               .answer = [this](const Call& call) { return play(call); }});
}

void Site::add_page_files() {
  for (const auto& [path, content] : page_files(DataSource::server)) {
    const auto answer = [response = HttpResponse{.content_type = std::string(content_type_of(path)),
                                                 .body = content}](const Call&) {
      return response;
    };
    router_.add(
        {.path = "/" + path, .open = Open::to_all, .parameters = std::nullopt, .answer = answer});
    if (path == "index.html")
      router_.add(
          {.path = "/", .open = Open::to_all, .parameters = std::nullopt, .answer = answer});
  }
}

}  // namespace congkak::arena

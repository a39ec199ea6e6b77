#include "arena/web/site.hpp"

#include <algorithm>

#include "arena/base/errors.hpp"
#include "arena/base/words.hpp"
#include "arena/model/enum_words.hpp"
#include "arena/output/console.hpp"
#include "arena/store/game_pages.hpp"
#include "arena/web/game_documents.hpp"
#include "arena/web/hosts.hpp"
#include "arena/web/page_files.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

constexpr std::int64_t kUsualPage = 25;
constexpr std::int64_t kLongestPage = 200;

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
  auto ids = newest_games(database, filter, limit + 1,
                          query.integer("before", 1, INT64_MAX).value_or(INT64_MAX));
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

HttpResponse error_response(int status, const std::string& message) {
  return {.status = status, .body = to_json(Value::Object{{"error", message}})};
}

}  // namespace

struct Site::Route {
  std::string path;
  std::vector<std::string> required;
  std::vector<std::string> optional;
  std::function<Value(const Arguments&)> answer;
  std::string method = "GET";

  /// A parameter that is empty, as forms send them, is one that is not there.
  Arguments query_of(const HttpRequest& request) const {
    std::vector<std::string> known = required;
    known.insert(known.end(), optional.begin(), optional.end());
    Arguments query;
    for (const auto& [name, value] : request.query) {
      if (std::ranges::find(known, name) == known.end()) {
        throw InputError(path + " has no parameter " + in_quotes(name) + did_you_mean(name, known));
      }
      if (!value.empty()) query.set(name, {value});
    }
    for (const auto& name : required) {
      if (!query.has(name)) throw InputError(path + " needs the parameter " + name);
    }
    return query;
  }
};

Site::Site(SiteOptions options)
    : options_(std::move(options)),
      files_(page_files(DataSource::server)),
      readers_(options_.database),
      sparring_(options_.bots_folder) {}

std::vector<Site::Route> Site::routes() {
  using Look = std::function<Value(const Database&, const Arguments&)>;
  const auto reading = [this](Look look) {
    return [this, look = std::move(look)](const Arguments& query) {
      return readers_.read([&](const Database& database) { return look(database, query); });
    };
  };
  const Look site = [this](const Database& database, const Arguments&) {
    Value::Object fields = Documents::names(database);
    fields.push_back({"opponents", options_.play ? sparring_.opponents() : Value::List()});
    return fields;
  };
  const Look tournaments = [](const Database& database, const Arguments&) {
    return Documents::tournaments(database);
  };
  const Look tournament = [this](const Database& database, const Arguments& query) {
    return documents_.tournament(database, query["name"]);
  };
  const Look standings = [this](const Database& database, const Arguments& query) {
    return documents_.standings(
        database, query.has("tournament") ? query["tournament"] : latest_tournament(database));
  };
  const Look bots = [](const Database& database, const Arguments&) {
    return Documents::bots(database);
  };
  const Look bot = [this](const Database& database, const Arguments& query) {
    return documents_.bot(database, query["name"]);
  };
  const Look game = [](const Database& database, const Arguments& query) {
    return replay_document(database, query.integer("id", 1, INT64_MAX).value());
  };
  const auto play = [this](const Arguments& query) {
    if (!options_.play) throw HttpError(403, "this server was started with --no-play");
    return sparring_.step(query);
  };
  return {{"/api/site", {}, {}, reading(site)},
          {"/api/tournaments", {}, {}, reading(tournaments)},
          {"/api/tournament", {"name"}, {}, reading(tournament)},
          {"/api/standings", {}, {"tournament"}, reading(standings)},
          {"/api/bots", {}, {}, reading(bots)},
          {"/api/bot", {"name"}, {}, reading(bot)},
          {"/api/games",
           {},
           {"tournament", "bot", "opponent", "result", "reason", "before", "limit"},
           reading(page_of_games)},
          {"/api/game", {"id"}, {}, reading(game)},
          {"/api/play", {"bot"}, {"rules", "seat", "moves", "hole"}, play, "POST"}};
}

HttpResponse Site::answer_or_throw(const HttpRequest& request) {
  check_host(request, options_.host_names);
  const auto require_method = [&](const std::string& method) {
    if (request.method != method) throw HttpError(405, "use " + method + " for this address");
  };
  for (const Route& route : routes()) {
    if (route.path != request.path) continue;
    require_method(route.method);
    return {.body = to_json(route.answer(route.query_of(request)))};
  }
  for (const auto& [path, content] : files_) {
    if ("/" + path != request.path && (request.path != "/" || path != "index.html")) continue;
    require_method("GET");
    return {.content_type = std::string(content_type_of(path)), .body = content};
  }
  throw HttpError(404, "there is nothing at " + in_quotes(request.path) + "; the pages are at /");
}

HttpResponse Site::answer(const HttpRequest& request) {
  try {
    return answer_or_throw(request);
  } catch (const HttpError& error) {
    return error_response(error.status(), error.what());
  } catch (const InputError& error) {
    return error_response(400, error.what());
  } catch (const std::exception& error) {
    // The cause may name the machine's paths, so only the organiser sees it.
    complain(error.what());
    return error_response(500, "the server could not do that; its terminal says why");
  }
}

}  // namespace congkak::arena

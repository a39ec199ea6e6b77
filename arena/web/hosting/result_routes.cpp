#include <algorithm>
#include <map>
#include <span>

#include "arena/contest/stages.hpp"
#include "arena/formats/format.hpp"
#include "arena/store/contests.hpp"
#include "arena/store/hosting/comparisons.hpp"
#include "arena/store/lookups.hpp"
#include "arena/store/ratings.hpp"
#include "arena/web/cache.hpp"
#include "arena/web/hosting/routes.hpp"

namespace congkak::arena {
namespace {

/// The one that decides most is first: a knockout, then another ranked stage, then a gauntlet. Of
/// two of a kind, the later is first.
std::vector<const Stage*> stages_to_show(const ContestCall& call) {
  const std::vector<std::string> published = published_stages(call.database, call.contest.name);
  std::vector<const Stage*> stages;
  for (const Stage& stage : call.contest.stages) {
    if (std::ranges::count(published, stage.tournament.name) > 0)
      stages.insert(stages.begin(), &stage);
  }
  std::ranges::stable_sort(stages, {}, [](const Stage* stage) {
    return std::pair(stage->tournament.format.name != "knockout", is_gauntlet(*stage));
  });
  return stages;
}

Value::Object place_fields(const Database& database, const Stage& stage) {
  constexpr std::size_t kPlacesShown = 10;
  const StoredTournament stored = require_tournament(database, stage.tournament.name);
  const std::vector<Place> places = places_in_stage(database, stage, stored);
  // The places of a Swiss or a knockout do not follow from the scores, so those are left out.
  std::map<std::int64_t, std::optional<double>> scores;
  if (format_of(stored.format).placings == nullptr) {
    for (const RatingRow& row : load_ratings(database, stored.id))
      scores[row.version_id] = row.score;
  }
  Value::List best;
  for (const Place& place : std::span(places).first(std::min(places.size(), kPlacesShown))) {
    best.emplace_back(Value::Object{{"place", place.place},
                                    {"bot", public_name_of(database, place.version.name)},
                                    {"score", rounded(scores[place.version.id], 6)}});
  }
  return {{"tournament", stored.name},
          {"places", std::move(best)},
          {"first_places", std::ranges::count(places, 1, &Place::place)}};
}

HttpResponse show_result(const ContestCall& call, Cache<Value::Object>& cache) {
  const std::vector<const Stage*> stages = stages_to_show(call);
  if (stages.empty()) return json_response(Value());
  const Stage& stage = *stages.front();
  const std::string& name = stage.tournament.name;
  const Stamp stamp{
      tournament_stamp(call.database, find_tournament_name(call.database, name).value().id) +
      (stage.marks_by_place ? " for marks" : "")};
  Value::Object fields =
      *cache.get(name, stamp, [&] { return place_fields(call.database, stage); });
  Value::List others;
  for (const Stage* other : std::span(stages).subspan(1))
    others.emplace_back(other->tournament.name);
  fields.push_back({"others", std::move(others)});
  return json_response(fields);
}

HttpResponse show_leads(const ContestCall& call) {
  const std::string rules = to_string(call.contest.ladder.tournament.conditions.rules);
  Value::List leads;
  for (const auto& [team, version, found] :
       comparison_leads(call.database, call.contest.name, rules)) {
    leads.emplace_back(Value::Object{{"team", team},
                                     {"version", version},
                                     {"bundled", found.bundled},
                                     {"agreement", rounded(found.agreement, 3)},
                                     {"same", rounded(found.same, 3)},
                                     {"shared_mistakes", found.shared_mistakes},
                                     {"complete", found.is_complete}});
  }
  return json_response(
      Value::Object{{"compared", count_comparisons(call.database, call.contest.name, rules)},
                    {"leads", std::move(leads)}});
}

}  // namespace

std::vector<Route> result_routes(ContestCalls& calls) {
  const auto cache = std::make_shared<Cache<Value::Object>>();
  return {{.path = "/api/result",
           .open = Open::to_all,
           .answer = calls.reading(
               [cache](const ContestCall& call) { return show_result(call, *cache); })},
          {.path = "/api/organiser/leads", .answer = calls.reading(show_leads)}};
}

}  // namespace congkak::arena

#include "arena/web/documents.hpp"

#include <algorithm>
#include <span>

#include "arena/common/words.hpp"
#include "arena/reports/lists.hpp"
#include "arena/reports/match_report.hpp"
#include "arena/reports/standings_report.hpp"
#include "arena/reports/tune_report.hpp"
#include "arena/store/overviews.hpp"
#include "arena/store/ratings.hpp"
#include "arena/store/run_lock.hpp"
#include "arena/store/submissions.hpp"
#include "arena/web/game_documents.hpp"
#include "arena/web/http/messages.hpp"
#include "arena/web/rows.hpp"
#include "arena/web/standings_document.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

Value::List unrated_tournaments(const Database& database, const std::string& bot) {
  Value::List entries;
  for (const UnratedEntry& entry : unrated_entries_of(database, bot)) {
    entries.emplace_back(Value::Object{
        {"tournament", entry.tournament}, {"version", entry.version}, {"status", entry.status}});
  }
  return entries;
}

bool is_first_page(const Slice& slice) {
  return slice.offset == 0 && slice.limit == Slice::kPage && slice.search.empty();
}

}  // namespace

struct Documents::Rated {
  RatedField field;
  // What most requests ask for is written only once.
  WrittenJson table;
  WrittenJson document;
  WrittenJson first_page;

  bool is_within(const Slice& slice) const {
    return slice.offset == 0 && slice.limit >= std::ssize(field.tournament.entries) &&
           slice.search.empty();
  }
};

Stamp Documents::stamp_of(const Database& database, const TournamentName& tournament) const {
  if (is_snapshot_) return {};
  const bool running = is_running(database.path(), tournament.name);
  return {tournament_stamp(database, tournament.id) + (running ? "+" : "-"), running};
}

std::shared_ptr<const Documents::Rated> Documents::rated(const Database& database,
                                                         const TournamentName& tournament) {
  return rated_.get(tournament.name, stamp_of(database, tournament), [&] {
    Rated rated{rate_field(database, tournament.id)};
    rated.table.text = to_json(standings_table(rated.field));
    rated.document.text = to_json(standings_document(rated.field));
    if (const Slice page{.limit = Slice::kPage}; !rated.is_within(page))
      rated.first_page.text = to_json(standings_document(rated.field, page));
    return rated;
  });
}

Value::Object Documents::names(const Database& database, const Slice& slice) {
  Value::List tournaments;
  for (const auto& tournament : tournament_names(database))
    tournaments.emplace_back(tournament.name);
  Value::List reasons;
  for (int i = 0; i < kReasonCount; ++i) reasons.emplace_back(to_string(static_cast<Reason>(i)));
  return {{"tournaments", tournaments},
          {"bots", list_of(bot_names(database, slice))},
          {"refused",
           slice.limit == Slice::kNoLimit ? list_of(refused_names(database)) : Value::List()},
          {"reasons", reasons},
          {"tunes", list_of(tune_names(database))}};
}

Value Documents::tournaments(const Database& database) {
  std::vector<TournamentName> all = tournament_names(database);
  std::ranges::sort(all, {}, &TournamentName::id);
  Value::List lines;
  for (const TournamentName& one : all) {
    // Even while it runs, its progress is never behind.
    const Stamp stamp{stamp_of(database, one).text};
    lines.push_back(*summaries_.get(
        one.name, stamp, [&] { return objects_of(tournaments_sheet(database, {one.id})).at(0); }));
  }
  return lines;
}

Value Documents::bots(const Database& database, const Slice& slice) {
  return to_value(public_bots_sheet(database, entrant_names(database, slice)));
}

Value Documents::tunes(const Database& database) { return to_value(tunes_sheet(database)); }

Value Documents::tune(const Database& database, const std::string& name) {
  const auto tune = find_tune(database, name);
  if (!tune) {
    throw HttpError(
        404, "there is no tune " + in_quotes(name) + did_you_mean(name, tune_names(database)));
  }
  Value::Object fields = tune_fields(database, *tune);
  fields.push_back({"advice", list_of(tune_advice(*tune))});
  fields.push_back({"history", tune_history(database, *tune)});
  return fields;
}

Value Documents::standings(const Database& database, const std::string& tournament,
                           const Slice& slice) {
  const TournamentName known = known_tournament(database, tournament);
  if (is_large_ladder(database, known.id))
    return standings_table(read_ladder_part(database, known.id, slice));
  const auto all = rated(database, known);
  return all->is_within(slice) ? all->table : standings_table(all->field, slice);
}

Value Documents::tournament(const Database& database, const std::string& name, const Slice& slice) {
  const TournamentName known = known_tournament(database, name);
  if (is_large_ladder(database, known.id)) {
    const auto write = [&] {
      return WrittenJson{to_json(standings_document(read_ladder_part(database, known.id, slice)))};
    };
    return is_first_page(slice) ? *ladder_pages_.get(name, stamp_of(database, known), write)
                                : write();
  }
  const auto all = rated(database, known);
  if (all->is_within(slice)) return all->document;
  return is_first_page(slice) ? all->first_page : standings_document(all->field, slice);
}

Sheet Documents::history(const Database& database, const std::string& bot,
                         const std::vector<TournamentName>& rated_in) {
  Stamp stamp;
  std::vector<std::int64_t> ids;
  for (const TournamentName& tournament : tournament_names(database)) {
    if (is_large_ladder(database, tournament.id))
      return history_without_pools(database, bot, rated_in);
    const Stamp own = stamp_of(database, tournament);
    stamp.text += own.text;
    stamp.running |= own.running;
    ids.push_back(tournament.id);
  }
  std::ranges::sort(ids);
  const auto of_all = history_.get("", stamp, [&] { return history_sheet(database, ids, {}); });
  return only_rows(*of_all, "bot", std::set{bot});
}

/// A rating across tournaments would need all of a large ladder's games.
Sheet Documents::history_without_pools(const Database& database, const std::string& bot,
                                       const std::vector<TournamentName>& rated_in) {
  std::vector<TournamentName> oldest_first = rated_in;
  std::ranges::sort(oldest_first, {}, &TournamentName::id);
  std::vector<Row> rows;
  for (const TournamentName& tournament : oldest_first) {
    const StoredTournament settings = load_settings(database, tournament.id);
    if (!settings.purpose.is_rated()) continue;
    if (is_large_ladder(database, tournament.id)) {
      if (const auto own = find_rating(database, tournament.id, bot))
        rows.push_back(history_row(settings, load_entry(database, tournament.id, own->version_id),
                                   {.own = *own,
                                    .bots = count_rated_entries(database, tournament.id),
                                    .place = own->rank}));
      continue;
    }
    const auto all = rated(database, tournament);
    const RatedField& field = all->field;
    for (const RatingRow& own : field.rows) {
      const Entry& entry = field.standings.entries[own.bot];
      if (entry.version.name != bot) continue;
      const Value place =
          field.placings.keys.empty() ? Value(own.rank) : field.placings.of_bot.at(bot).front();
      rows.push_back(history_row(settings, entry,
                                 {.own = own, .bots = std::ssize(field.rows), .place = place}));
    }
  }
  return history_sheet(std::move(rows), true);
}

Value Documents::bot(const Database& database, const std::string& name, const SeesOutput& sees) {
  if (submission_attempts(database, name).empty()) check_known_bot(database, name);
  const std::vector<TournamentName> rated_in = tournaments_rating(database, name);
  Value::List results;
  for (const auto& tournament : rated_in) {
    Value opponents = Value::List();
    if (!is_large_ladder(database, tournament.id)) {
      opponents = to_value(pairings_sheet(rated(database, tournament)->field.standings, {name}));
    } else if (const auto own = find_rating(database, tournament.id, name)) {
      opponents = to_value(opponents_on_ladder(database, load_settings(database, tournament.id),
                                               load_version(database, own->version_id)));
    }
    results.emplace_back(
        Value::Object{{"tournament", tournament.name}, {"opponents", std::move(opponents)}});
  }
  return Value::Object{{"bot", name},
                       {"versions", to_value(public_bots_sheet(database, {name}))},
                       {"history", to_value(history(database, name, rated_in))},
                       {"results", std::move(results)},
                       {"unrated", unrated_tournaments(database, name)},
                       {"time", time_use(database, name)},
                       {"faults", recent_faults(database, name, sees)}};
}

TournamentName known_tournament(const Database& database, const std::string& name) {
  if (auto found = find_tournament_name(database, name)) return *found;
  std::vector<std::string> names;
  for (const auto& tournament : tournament_names(database)) names.push_back(tournament.name);
  throw HttpError(404, "there is no tournament " + in_quotes(name) + did_you_mean(name, names));
}

void check_known_bot(const Database& database, const std::string& name) {
  if (has_bot(database, name)) return;
  throw HttpError(404,
                  "there is no bot " + in_quotes(name) + did_you_mean(name, bot_names(database)));
}

}  // namespace congkak::arena

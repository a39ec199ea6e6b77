#include "arena/web/hosting/overview.hpp"

#include <algorithm>

#include "arena/common/unicode.hpp"
#include "arena/contest/stages.hpp"
#include "arena/reports/contest_report.hpp"
#include "arena/reports/hosting_report.hpp"
#include "arena/store/actions.hpp"
#include "arena/store/contests.hpp"
#include "arena/store/hosting/ladder.hpp"
#include "arena/store/hosting/uploads.hpp"
#include "arena/store/lookups.hpp"
#include "arena/store/rulings.hpp"
#include "arena/store/run_lock.hpp"
#include "arena/web/redaction.hpp"
#include "arena/web/rows.hpp"

namespace congkak::arena {

Overview::Line Overview::line_of(const ContestCall& call, const Team& team) {
  Line line{.id = team.id,
            .name = team.name,
            .bot = team.bot,
            .searched = folded(team.name) + '\n' + folded(team.alias),
            .is_extended = team.extension.has_value(),
            .fields = objects_of(teams_sheet(call.contest, {team})).at(0)};
  for (Value& row : objects_of(teams_without_bot_sheet({team}))) line.without_bot = std::move(row);
  if (!team.attempts.empty() && !team.attempts.back().version)
    line.last_refusal = team.attempts.back();
  for (const StoredUpload& upload : uploads_of(call.database, team.id)) line.bytes += upload.bytes;
  return line;
}

void Overview::read_all_teams(const ContestCall& call) {
  lines_.clear();
  for (const Team& team : load_teams(call.database, call.contest))
    lines_.push_back(line_of(call, team));
  std::ranges::stable_sort(lines_, sorts_before, &Line::name);
  roster_troubles_ = roster_troubles(call.database, call.contest);
  stages_.reset();
}

void Overview::catch_up(const ContestCall& call) {
  const TeamsMark now = teams_mark(call.database);
  auto contest = call.hosted.contest();
  const bool is_known = contest == contest_ && contest.get() == &call.contest;
  auto changed =
      is_known ? teams_changed_since(call.database, call.contest.name, mark_) : std::nullopt;
  if (changed) {
    for (const std::int64_t id : being_checked_)
      changed->push_back(load_stored_team(call.database, id));
  }
  if (!changed || !std::ranges::all_of(*changed, [&](const StoredTeam& team) {
        return is_entrant(call.contest, team);
      })) {
    contest_.reset();
    read_all_teams(call);
  } else {
    for (const StoredTeam& team : *changed) {
      Line line = line_of(call, load_team(call.database, call.contest, team.id));
      if (const auto old = std::ranges::find(lines_, team.name, &Line::name); old != lines_.end()) {
        *old = std::move(line);
      } else {
        lines_.insert(std::ranges::upper_bound(lines_, team.name, sorts_before, &Line::name),
                      std::move(line));
      }
    }
  }
  // A request may see an earlier moment than the one before it did. Its mark then makes the next
  // request read the difference again.
  mark_ = now;
  if (contest.get() == &call.contest) contest_ = std::move(contest);
  being_checked_.clear();
  for (const StoredUpload& upload : waiting_uploads(call.database, call.contest.name)) {
    if (upload.state == "checking") being_checked_.insert(upload.team);
  }
}

Value::Object Overview::team_fields(const ContestCall& call, Value::List& without_bot) const {
  const Slice slice = slice_in(call.query);
  const std::string wanted = folded(slice.search);
  const auto show = call.query.one_of("show", {"without_bot", "extended", "disqualified"});
  const auto out = disqualified_teams(call.database, call.contest, call.contest.stages.size());
  Value::List teams, disqualified, refused;
  std::int64_t found = 0, lacking = 0;
  for (const Line& line : lines_) {
    const bool is_out = !out.empty() && out.contains(line.bot);
    if (is_out) disqualified.emplace_back(line.name);
    lacking += line.without_bot ? 1 : 0;
    if ((show && !std::array{line.without_bot.has_value(), line.is_extended, is_out}[*show]) ||
        (!wanted.empty() && line.searched.find(wanted) == std::string::npos) ||
        !slice.covers(found++))
      continue;
    teams.push_back(line.fields);
    if (line.without_bot) without_bot.push_back(*line.without_bot);
    const auto uploads =
        line.last_refusal ? uploads_of(call.database, line.id) : std::vector<StoredUpload>();
    if (uploads.empty() || uploads.back().attempt() != line.last_refusal->arrival.attempt) continue;
    refused.emplace_back(Value::Object{{"team", line.name},
                                       {"id", uploads.back().id},
                                       {"file", uploads.back().file},
                                       {"reason", without_paths(line.last_refusal->refusal)}});
  }
  return {{"teams", std::move(teams)},
          {"team_counts",
           Value::Object{{"all", lines_.size()}, {"found", found}, {"without_bot", lacking}}},
          {"disqualified", std::move(disqualified)},
          {"refused", std::move(refused)}};
}

/// Newest first.
Value::List Overview::ruling_objects(const ContestCall& call) const {
  const auto or_null = [](const std::string& text) { return text.empty() ? Value() : Value(text); };
  const auto shown = [&](std::int64_t time) { return to_string(call.contest.zone.at(time)); };
  Value::List objects;
  for (const StoredRuling& ruling : contest_rulings(call.database, call.contest.name)) {
    const auto team = std::ranges::find(lines_, ruling.bot, &Line::bot);
    objects.emplace_back(
        Value::Object{{"id", ruling.id},
                      {"kind", ruling.kind},
                      {"stage", or_null(ruling.stage)},
                      {"team", or_null(team == lines_.end() ? ruling.bot : team->name)},
                      {"version", ruling.version},
                      {"new_version", ruling.new_version},
                      {"game", ruling.game},
                      {"games", ruling.games},
                      {"note", ruling.note},
                      {"made", shown(ruling.made)},
                      {"undone", ruling.undone ? Value(shown(*ruling.undone)) : Value()}});
  }
  std::ranges::reverse(objects);
  return objects;
}

Sheet Overview::stages(const ContestCall& call) {
  const Database& database = call.database;
  // What the staff do shows at once. What thousands of teams do may take a few seconds.
  const std::int64_t action = last_action(database);
  if (std::exchange(last_action_, action) != action || !stages_) stages_.emplace();
  const auto deadlines = all_deadlines(database, call.contest);
  Stamp stamp{entrants_stamp(database) + stages_stamp(database) +
                  std::to_string(std::distance(deadlines.lower_bound(unix_now()), deadlines.end())),
              std::ssize(lines_) > kManyTeams};
  stamp.text += " " + std::to_string(waiting_uploads(database, call.contest.name).size());
  for (const Stage& stage : call.contest.stages) {
    if (const auto stored = find_tournament_name(database, stage.tournament.name))
      stamp.text += tournament_stamp(database, stored->id);
  }
  return *stages_->get("", stamp, [&] { return stages_sheet(database, call.contest); });
}

Sheet Overview::faults(const ContestCall& call) {
  const auto ladder = find_tournament_name(call.database, call.contest.ladder.tournament.name);
  const Stamp stamp{ladder ? tournament_stamp(call.database, ladder->id) : "",
                    ladder && is_running(call.database.path(), ladder->name)};
  const bool is_paged = call.query.has("limit");
  return *faults_.get(is_paged ? "most frequent" : "all", stamp, [&] {
    return only_rows(ladder_faults_sheet(call.database, call.contest), "bot",
                     Slice{.limit = is_paged ? Slice::kPage : Slice::kNoLimit});
  });
}

Value::Object Overview::document(const ContestCall& call) {
  constexpr std::int64_t kActionsShown = 200;
  const std::lock_guard lock(mutex_);
  catch_up(call);
  HostingStatus status = status_of_host(call.database, call.contest);
  for (const Line& line : lines_) status.used_bytes += line.bytes;
  status.faults = faults(call);
  status.stages = stages(call);
  status.teams_without_bot = teams_without_bot_sheet({});
  status.troubles.insert(status.troubles.end(), roster_troubles_.begin(), roster_troubles_.end());
  // On a full disk, the host could not write these down.
  for (const std::string& trouble : call.hosted.troubles()) {
    if (std::ranges::count(status.troubles, trouble) == 0) status.troubles.push_back(trouble);
  }
  Value::Object fields = status.fields();
  Value::List without_bot;
  std::ranges::move(team_fields(call, without_bot), std::back_inserter(fields));
  std::ranges::find(fields, "teams_without_bot", &Member::key)->value = std::move(without_bot);
  fields.push_back(
      {"actions", to_value(actions_sheet(call.database, call.contest, kActionsShown))});
  fields.push_back({"rulings", ruling_objects(call)});
  return fields;
}

}  // namespace congkak::arena

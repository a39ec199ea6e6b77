#include "arena/contest/hosting/ladder_job.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/contest/enrolment.hpp"
#include "arena/contest/references.hpp"
#include "arena/contest/stages.hpp"
#include "arena/store/games.hpp"
#include "arena/store/hosting/ladder.hpp"
#include "arena/store/lookups.hpp"
#include "arena/store/renaming.hpp"
#include "arena/store/tallies.hpp"

namespace congkak::arena {
namespace {

constexpr std::int64_t kSecondsBetweenTries = 5;
/// A segment keeps the versions that have left it, so it is planned afresh once it has so many.
constexpr std::size_t kMostDeparted = 5000;

}  // namespace

LadderJob::LadderJob(const ContestSpec& contest, TournamentSpec spec,
                     const std::string& database_path, std::stop_token stop)
    : contest_(contest),
      spec_(std::move(spec)),
      stop_(std::move(stop)),
      admission_(spec_, database_path, stop_) {}

Plan LadderJob::plan(const Database* /*results*/) { return {.spec = spec_}; }

std::optional<int> LadderJob::version_to_play(const Database& database, const Team& team) {
  const auto version = ladder_version(database, contest_, team);
  const auto unfit = left_out_.find(team.bot);
  if (unfit == left_out_.end()) return version;
  if (version == unfit->second.planned.entry.version.number) return std::nullopt;
  left_out_.erase(unfit);
  return version;
}

void LadderJob::plan_afresh(const Database& database) {
  segment_.reset();
  try_left_out();
  mark_ = teams_mark(database);
  TournamentSpec spec = spec_;
  spec.bots = copied_references(database, contest_, contest_.ladder);
  for (const BotSpec& reference : spec.bots) spec.format.references.push_back(reference.name);
  std::set<std::string> teams;
  for (const Team& team : enrolled_teams(database, contest_)) {
    teams.insert(team.bot);
    if (const auto version = version_to_play(database, team))
      spec.bots.push_back(team_bot(contest_.ladder, team.bot, *version));
  }
  std::erase_if(left_out_, [&](const auto& unfit) { return !teams.contains(unfit.first); });
  const auto out = disqualified_teams(database, contest_, 0);
  if (spec.bots.size() == spec.format.references.size() ||
      std::ranges::count_if(spec.bots,
                            [&](const BotSpec& bot) { return !out.contains(bot.name); }) < 2)
    return;

  auto [plan, stored] = Planner(spec, database.path(), stop_).plan_and_store(&database, database);
  auto segment =
      std::make_shared<Segment>(Segment{.plan = std::move(plan),
                                        .bots = {spec.format, stored.entries},
                                        .reader = Database::open_to_read(database.path())});
  segment->stored = stored_games(*segment->reader, stored.id, segment->bots);
  segment->admit = [this](PlannedEntry& planned) { return admission_.admit(planned); };
  auto schedule = std::make_unique<Ladder>(segment->bots.lineup(stored));
  schedule->resume(segment->stored);
  schedule_ = schedule.get();
  segment->schedule = std::move(schedule);
  if (segment->plan.so_far) segment->plan.so_far->entries = {};
  by_version_ = segment->bots.index();
  playing_.clear();
  for (const auto& [version, bot] : by_version_) playing_[segment->bots.names[bot]] = bot;

  stored.entries = {};
  if (!ratings_ || stored.id != ladder_.id || stored.created != ladder_.created ||
      !segment->plan.so_far)
    ratings_.emplace(stored);
  ratings_->note_change_of_all();
  ladder_ = std::move(stored);
  Transaction transaction(database);
  match_ratings_to_entries(database, ladder_.id);
  if (schedule_->owes_games()) reopen_ladder(database, ladder_.id);
  transaction.commit();
  segment_ = std::move(segment);
}

std::shared_ptr<const Segment> LadderJob::begin(const Database& results) {
  is_resting_ = has_missed_change_ = false;
  const auto stored = find_tournament_name(results, spec_.name);
  const bool can_go_on = std::exchange(is_segment_whole_, false) && stored &&
                         stored->id == ladder_.id && !has_new_ruling(results, ladder_);
  if (!can_go_on || !take_in_changes(results, nullptr)) plan_afresh(results);
  if (segment_ && schedule_->owes_games()) return segment_;
  is_segment_whole_ = segment_ != nullptr;
  is_resting_ = true;
  return nullptr;
}

NextStep LadderJob::store(const Database& results, const Segment& segment,
                          const FinishedGames& finished) {
  std::set<std::int64_t> versions;
  for (const GameRecord& game : finished.games) {
    for (const Seat seat : kSeats)
      versions.insert(segment.bots.version_ids[game.outcome.key.bot_at(seat)]);
  }
  const auto note_play = [&] {
    for (const std::int64_t version : versions)
      note_ladder_play(results, contest_.name, version, unix_now());
  };
  if (!store_unless_ruled(results, ladder_, segment, finished.games, note_play))
    return NextStep::drop_games_in_play;
  for (const std::int64_t version : versions) ratings_->note_change(version);
  ratings_->update(results);
  return NextStep::play_on;
}

NextStep LadderJob::amend(const Database& results, GameQueue& queue) {
  if (take_in_changes(results, &queue)) return NextStep::play_on;
  has_missed_change_ = true;
  return NextStep::finish_games_in_play;
}

bool LadderJob::end(const Database& results, const Segment& /*segment*/, bool ran_out) {
  is_segment_whole_ = ran_out;
  is_resting_ = ran_out && !has_missed_change_ && !has_new_ruling(results, ladder_);
  ratings_->settle(results);
  return is_resting_;
}

bool LadderJob::finish(const Database& database) {
  const auto stored = find_tournament_name(database, spec_.name);
  if (!segment_ || !stored || stored->id != ladder_.id) return true;
  if (!ratings_->settle(database)) return false;
  Transaction transaction(database);
  if (!has_new_ruling(database, ladder_))
    store_progress(database, ladder_.id, {std::nullopt, true, schedule_->conclusion()});
  transaction.commit();
  return true;
}

std::vector<std::string> LadderJob::try_left_out() {
  std::vector<std::string> fit;
  if (left_out_.empty() || unix_now() < next_try_) return fit;
  for (auto& [bot, unfit] : left_out_) {
    try {
      admission_.admit(unfit.planned);
      fit.push_back(bot);
    } catch (const UnfitBot& error) {
      unfit.problem = error.what();
    }
  }
  for (const std::string& bot : fit) left_out_.erase(bot);
  next_try_ = unix_now() + kSecondsBetweenTries;
  return fit;
}

bool LadderJob::take_in_changes(const Database& database, GameQueue* queue) {
  const std::vector<std::string> fit_again = try_left_out();
  const TeamsMark now = teams_mark(database);
  if (now == mark_ && fit_again.empty()) return true;
  auto teams = teams_changed_since(database, contest_.name, mark_);
  if (!teams || by_version_.size() > playing_.size() + kMostDeparted) return false;
  for (const std::string& bot : fit_again) {
    if (auto team = find_team_shown_as(database, contest_.name, public_name_of(database, bot)))
      teams->push_back(std::move(*team));
  }
  if (!std::ranges::all_of(*teams,
                           [&](const StoredTeam& team) { return take_in(database, team, queue); }))
    return false;
  mark_ = now;
  return true;
}

bool LadderJob::take_in(const Database& database, const StoredTeam& team, GameQueue* queue) {
  if (team.is_erased || is_reference(contest_, team.name)) return false;
  const auto version = takes_part(database, contest_, team)
                           ? version_to_play(database, load_team(database, contest_, team.id))
                           : std::nullopt;
  const auto old = playing_.find(team.bot);
  const BotVersion* const before =
      old == playing_.end() ? nullptr : &segment_->bots.entries[old->second].version;
  if (version == (before != nullptr ? std::optional(before->number) : std::nullopt)) return true;
  const std::int64_t before_id = before != nullptr ? before->id : 0;

  // This plans a ladder that has only this team, so that the usual rules apply to its entry.
  Transaction transaction(database);
  if (has_new_ruling(database, ladder_) || names_stamp(database) != mark_.renamings) return false;
  TournamentSpec spec = spec_;
  if (version) spec.bots = {team_bot(contest_.ladder, team.bot, *version)};
  StoredTournament so_far = ladder_;
  so_far.entries = entries_of_bot(database, ladder_.id, team.bot);
  std::vector<PlannedEntry> entries = EntryPlanner(spec, database.path()).make(&database, &so_far);
  std::optional<PlannedEntry> planned;
  if (!entries.empty()) {
    Entry& entry = entries.front().entry;
    entry.version = store_version(database, entry.version);
    entry.position = static_cast<int>(segment_->plan.entries.size());
    entry.sort_key = sort_key_of(database, team.bot);
    if (entry.rated()) planned = entries.front();
  }
  // A ruling may keep the team on the version that it has, or out.
  if ((planned ? planned->entry.version.id : 0) == before_id) return true;
  store_entries(database, ladder_.id, entries, so_far.entries);
  match_ratings_to_entries(database, ladder_.id, before_id);
  Ladder::Past past;
  if (planned) {
    const std::int64_t id = planned->entry.version.id;
    match_ratings_to_entries(database, ladder_.id, id);
    for (const auto& [other, pairing] : pairings_of_version(database, ladder_.id, id)) {
      past.games += pairing.games_played();
      if (by_version_.contains(other))
        past.games_against[by_version_.at(other)] = pairing.games_played();
    }
  }
  reopen_ladder(database, ladder_.id);
  transaction.commit();
  ratings_->note_change(planned ? planned->entry.version.id : before_id);

  const auto change = [&] { swap_version(team.bot, planned, past); };
  if (queue == nullptr) {
    change();
  } else if (!queue->change_segment(change)) {
    has_missed_change_ = true;
  }
  return true;
}

void LadderJob::swap_version(const std::string& bot, const std::optional<PlannedEntry>& planned,
                             const Ladder::Past& past) {
  if (const auto old = playing_.extract(bot)) schedule_->leave(old.mapped());
  if (!planned) return;
  const auto [known, is_new] =
      by_version_.try_emplace(planned->entry.version.id, static_cast<int>(by_version_.size()));
  if (is_new) {
    segment_->plan.entries.push_back(*planned);
    segment_->bots.add(planned->entry);
  }
  playing_[bot] = known->second;
  schedule_->join(known->second, planned->entry.sort_key, past);
}

void LadderJob::leave_out(const UnfitBot& unfit) {
  left_out_[unfit.entry->entry.version.name] = {*unfit.entry, unfit.what()};
  next_try_ = unix_now() + kSecondsBetweenTries;
}

std::string LadderJob::trouble() const {
  std::string text;
  for (const auto& [bot, unfit] : left_out_)
    text += fmt::format("{}{} goes on without {}: {}", text.empty() ? "" : ". ", spec_.name,
                        in_quotes(bot), unfit.problem);
  return text;
}

}  // namespace congkak::arena

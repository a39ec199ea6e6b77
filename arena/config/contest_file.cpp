#include "arena/config/contest_file.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"
#include "arena/config/bot_list.hpp"
#include "arena/config/roster.hpp"
#include "arena/config/settings.hpp"
#include "arena/config/top_section.hpp"
#include "arena/formats/format.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {

namespace {

constexpr std::size_t kMostStages = 20;

/// A stage's own value replaces the file's. Its `time`, `limits` and `read` add to the file's
/// instead.
const std::vector<std::string> kInheritedKeys{
    "rules",       "games",   "scoring", "openings", "adjudicate", "seed",
    "concurrency", "restart", "batch",   "sandbox",  "freeze",     "transcripts"};

/// `own` is null for what has no settings but the file's.
Stage read_stage(const Section& top, const Section* own, const Source& source,
                 const std::string& name) {
  Stage stage{.name = name, .tournament = {read_identity(top, source)}};
  TournamentSpec& spec = stage.tournament;
  spec.purpose = {.role = Role::stage, .contest = spec.name};
  spec.name += "/" + name;
  apply_bot_settings(top, stage.team);
  if (own != nullptr) apply_bot_settings(*own, stage.team);
  read_settings(own != nullptr ? *own : top, spec);
  spec.conditions.time = stage.team.time;
  spec.conditions.limits = stage.team.limits;
  // Else a bot could learn a stage's openings in an earlier one.
  if (spec.conditions.seed) *spec.conditions.seed += "/" + name;
  stage.team.place = source.path();
  if (const auto* references = top.find("references")) {
    spec.bots = read_bot_list(*references, stage.team);
    if (std::ranges::any_of(spec.bots, is_every_submission))
      references->reject("'submitted: all' would make every team a reference; name each");
  }
  if (const auto* anchor = top.find("anchor")) spec.anchor = read_anchor(*anchor, spec.bots);
  if (const auto* teams = top.find("teams")) {
    for (const Setting& file : teams->items()) spec.run.secrets.push_back(file.path());
  }
  if (const auto problem = name_problem(spec.name))
    source.reject(1, fmt::format("{} cannot name a stage, as {}", in_quotes(spec.name), *problem));
  return stage;
}

void read_marks(const Setting& marks, Stage& stage) {
  constexpr double kMostMarks = 1'000'000;
  if (!format_of(stage.tournament.format).plays_references) {
    const Section range(marks, {"first", "last"});
    const double first = range.require("first").real(0, kMostMarks);
    stage.marks_by_place = Stage::MarksByPlace{first, range.require("last").real(0, first)};
    return;
  }
  std::vector<std::string> names(stage.tournament.bots.size());
  std::ranges::transform(stage.tournament.bots, names.begin(), &BotSpec::name);
  for (const Setting& entry : marks.entries("marks for each reference, such as {bronze: 5}")) {
    const auto name = std::ranges::find(names, composed(entry.label()), composed);
    if (name == names.end())
      entry.reject(fmt::format("a gauntlet gives marks for the references, {}; {} is not one",
                               listed(names), in_quotes(entry.label())));
    stage.marks_by_reference.emplace(*name, entry.real(0, kMostMarks));
  }
}

void add_listed_stage(const Section& top, const Setting& item, ContestSpec& contest) {
  std::vector<std::string> keys{"name", "top", "deadline", "marks", "time", "limits", "read"};
  for (const std::string& key : format_keys()) keys.push_back(key);
  keys.insert(keys.end(), kInheritedKeys.begin(), kInheritedKeys.end());
  Section own(item.labelled("a stage"), keys);
  own.inherit(top, kInheritedKeys);
  if (own.find("format") == nullptr) own.inherit(top, format_keys());

  const std::string name = own.require("name").text();
  Stage stage = read_stage(top, &own, item.source(), name);
  const TournamentSpec& spec = stage.tournament;
  if (name == "ladder" || name == "challenges")
    item.reject("a hosted contest uses the name " + in_quotes(name) + "; choose another");
  if (std::ranges::any_of(contest.stages,
                          [&](const Stage& other) { return other.tournament.name == spec.name; }))
    item.reject("two stages are called " + in_quotes(name));
  const Format& format = format_of(spec.format);
  if (format.plays_references && spec.bots.empty())
    item.reject("a " + format.name + " stage plays the references; add 'references:'");
  const std::string endless =
      format.refuse_endless != nullptr ? format.refuse_endless(spec.format) : "";
  if (!endless.empty()) item.reject(endless);
  if (const auto* best = own.find("top")) {
    if (contest.stages.empty())
      best->reject("'top' takes the best of the stage before, and this is the first");
    stage.top = static_cast<int>(best->whole(2, kMostTeams));
  }
  if (const auto* deadline = own.find("deadline")) {
    stage.deadline = deadline->parsed("a date and time", [&](const std::string& time) {
      return contest.zone.deadline_at(parse_deadline(time, contest.zone).unix_time);
    });
  }
  if (const auto* marks = own.find("marks")) read_marks(*marks, stage);
  contest.stages.push_back(std::move(stage));
}

void read_stages(const Section& top, const Source& source, ContestSpec& contest) {
  if (const auto* stages = top.find("stages")) {
    const auto items = stages->items();
    if (items.empty() || items.size() > kMostStages)
      stages->reject(fmt::format("a contest has 1 to {} stages", kMostStages));
    for (const Setting& item : items) add_listed_stage(top, item, contest);
    return;
  }
  if (!contest.references().empty()) {
    contest.stages.push_back(read_stage(top, nullptr, source, "grading"));
    contest.stages.back().tournament.format = {.name = "gauntlet",
                                               .games = contest.ladder.tournament.format.games};
  }
  contest.stages.push_back(read_stage(top, nullptr, source, "final"));
}

Hosting read_hosting(const Section& top) {
  Hosting hosting;
  if (const auto* about = top.find("about")) hosting.about = about->path();
  if (const auto* code = top.find("join_code")) hosting.join_code = code->text();
  if (const auto* setting = top.find("uploads")) {
    const Section uploads(*setting, {"per_day", "max_mb", "team_mb"});
    if (const auto* most = uploads.find("team_mb")) hosting.team_mb = most->whole(1, 1'000'000);
    if (const auto* most = uploads.find("per_day"))
      hosting.uploads_per_day = most->whole(1, 10'000);
    if (const auto* most = uploads.find("max_mb")) hosting.upload_mb = most->whole(1, 100);
  }
  if (const auto* setting = top.find("challenges"))
    hosting.challenges_per_hour =
        Section(*setting, {"per_hour"}).require("per_hour").whole(0, 10'000);
  if (const auto* setting = top.find("ladder"))
    hosting.ladder_games = Section(*setting, {"games"}).require("games").whole(2, 100'000);
  return hosting;
}

LateDays read_late_days(const Setting& setting, const ContestSpec& contest) {
  const Section late(setting, {"days", "penalty"});
  if (std::ranges::none_of(contest.stages, [&](const Stage& stage) {
        return (stage.deadline || contest.deadline) &&
               format_of(stage.tournament.format).plays_references;
      }))
    setting.reject("late work counts only in a gauntlet that has a deadline, and there is none");
  const auto* penalty = late.find("penalty");
  return {static_cast<int>(late.require("days").whole(0, 365)),
          penalty != nullptr ? penalty->real(0, 100) : 0};
}

void read_times(const Section& top, ContestSpec& contest) {
  const Setting* zone = top.find("zone");
  if (zone != nullptr)
    contest.zone = zone->parsed("a time zone", [](const std::string& name) { return Zone(name); });
  if (const auto* deadline = top.find("deadline")) {
    contest.deadline = deadline->parsed("a date and time", [&](const std::string& time) {
      if (zone == nullptr) contest.zone = zone_of(time);
      return contest.zone.deadline_at(parse_deadline(time, contest.zone).unix_time);
    });
  }
}

Roster read_teams(const Setting& teams, const std::vector<BotSpec>& references) {
  std::vector<std::string> paths;
  for (const Setting& file : teams.items()) {
    if (type_of_file(file.path()) != fs::file_type::regular)
      file.reject("teams: there is no file " + file.path().string() +
                  "; paths start from the config's folder");
    paths.push_back(fs::proximate(file.path()));
  }
  if (paths.empty()) teams.reject_as_not("a file, or a list of files");
  Roster roster = load_roster(paths);
  for (const Roster::Member& member : roster.members) {
    for (const BotSpec& reference : references) {
      if (appearance(reference.name) == appearance(member.team))
        teams.reject(fmt::format("the team {} and the reference {} look the same; rename one",
                                 in_quotes(member.team), in_quotes(reference.name)));
      if (reference.submitted && composed(reference.submitted->name) == member.team)
        teams.reject(fmt::format(
            "the reference {} is the bot of the team {}, which could then not play; submit a copy "
            "under another name for the reference",
            in_quotes(reference.name), in_quotes(member.team)));
    }
  }
  return roster;
}

}  // namespace

bool is_contest_file(const std::string& path) {
  const Source source(path, read_file(path, kMostYamlBytes));
  const auto tree = parse_yaml(source);
  return is_contest(top_section(source, *tree));
}

bool may_be_contest_file(const std::string& path) {
  const Source source(path, read_file(path, kMostYamlBytes));
  const auto tree = parse_yaml(source);
  const Section top = top_section(source, *tree);
  return top.find("bots") == nullptr && top.find("parameters") == nullptr;
}

ContestSpec load_contest(const std::string& path) {
  const Source source(path, read_file(path, kMostYamlBytes));
  const auto tree = parse_yaml(source);
  const Section top = top_section(source, *tree);
  refuse_tune(top);
  if (const auto* bots = top.find("bots"))
    bots->reject("a contest's bots are its teams' entries; list other bots under 'references:'");
  if (const auto* sprt = top.find("sprt"))
    sprt->reject("'sprt' is for a single tournament, not a contest");
  ContestSpec contest{.name = read_tournament_name(top, source),
                      .ladder = read_stage(top, nullptr, source, "ladder"),
                      .hosting = read_hosting(top)};
  contest.ladder.tournament.purpose.role = Role::ladder;
  read_times(top, contest);
  read_stages(top, source, contest);
  if (const auto* teams = top.find("teams"))
    contest.roster = read_teams(*teams, contest.references());
  if (const auto* late = top.find("late")) contest.late = read_late_days(*late, contest);
  return contest;
}

}  // namespace congkak::arena

#include "arena/reports/contest_report.hpp"

#include <algorithm>

namespace congkak::arena {

namespace {

/// The different values that a team's members have in one column of the roster, joined.
std::string roster_cell(const std::vector<const Roster::Member*>& members, std::size_t column) {
  std::vector<std::string> cells;
  for (const Roster::Member* member : members) {
    const std::string& cell = member->cells[column];
    if (!cell.empty() && std::ranges::count(cells, cell) == 0) cells.push_back(cell);
  }
  std::string joined;
  for (const std::string& cell : cells) joined += (joined.empty() ? "" : "; ") + cell;
  return joined;
}

Row grade_row(const ContestSpec& contest, const Grade& grade, bool nested) {
  const auto& attempt = grade.attempt;
  Row row{grade.team.name, attempt ? attempt->version : std::nullopt,
          attempt ? Value(time_of(contest, *attempt)) : Value(), to_string(grade.status)};
  Value::Object scores;
  Value::List beats;
  std::string beaten;
  for (const BotSpec& reference : contest.references()) {
    const auto found = grade.against.find(reference.name);
    const bool has_met = found != grade.against.end() && found->second.possible > 0;
    const Value score = has_met ? rounded(found->second.score(), 6) : Value();
    if (!nested) row.push_back(score);
    if (has_met) scores.push_back({reference.name, score});
    if (!has_met || !arena::beats(found->second)) continue;
    beats.emplace_back(reference.name);
    beaten += (beaten.empty() ? "" : ", ") + reference.name;
  }
  if (nested) row.emplace_back(std::move(scores));
  const auto unless_empty = [](const std::string& text) {
    return text.empty() ? Value() : Value(text);
  };
  row.insert(row.end(), {nested ? Value(beats) : Value(beaten), grade.place,
                         unless_empty(grade.last_stage), grade.faults});
  Value::Object marks;
  for (std::size_t index = 0; index < contest.stages.size(); ++index) {
    if (!contest.stages[index].has_marks()) continue;
    marks.push_back({contest.stages[index].name, grade.stages[index].mark});
    if (!nested) row.push_back(marks.back().value);
  }
  if (nested) row.emplace_back(std::move(marks));
  row.insert(row.end(), {grade.mark, grade.days_late, unless_empty(grade.reason)});
  return row;
}

}  // namespace

std::string time_of(const ContestSpec& contest, const SubmissionAttempt& attempt) {
  return to_string(contest.zone.at(attempt.arrival.sent.value_or(attempt.submitted)));
}

Sheet grades_sheet(const ContestSpec& contest, const Grades& grades, bool nested) {
  using Look = Column::Look;
  std::vector<Column> columns{
      {"team"}, {"version", Look::plain, "ver"}, {"submitted", Look::hidden}, {"status"}};
  if (nested) columns.push_back({"scores"});
  for (const BotSpec& reference : contest.references()) {
    if (!nested) columns.push_back({"scores." + reference.name, Look::percent, reference.name});
  }
  columns.insert(columns.end(), {{"beats", Look::hidden}, {"place"}, {"stage"}, {"faults"}});
  if (nested) columns.push_back({"marks"});
  for (const Stage& stage : contest.stages) {
    if (!nested && stage.has_marks())
      columns.push_back({"marks." + stage.name, Look::plain, stage.name});
  }
  columns.insert(columns.end(),
                 {{"mark", contest.has_marks() ? Look::plain : Look::hidden},
                  {"days_late", contest.late.days > 0 ? Look::plain : Look::hidden, "days late"},
                  {"reason"}});
  const Roster roster = contest.roster.value_or(Roster{});
  for (std::string key : roster.columns) {
    while (key == "scores" || key == "marks" || std::ranges::count(columns, key, &Column::key) > 0)
      key.insert(0, "roster ");
    columns.push_back({key, Look::hidden});
  }
  std::map<std::string, std::vector<const Roster::Member*>> members;
  for (const Roster::Member& member : roster.members) members[member.team].push_back(&member);
  std::vector<Row> rows;
  for (const Grade& grade : grades.of_teams) {
    Row& row = rows.emplace_back(grade_row(contest, grade, nested));
    for (std::size_t column = 0; column < roster.columns.size(); ++column)
      row.emplace_back(roster_cell(members[grade.team.roster_name], column));
  }
  return sheet_of(std::move(columns), std::move(rows));
}

Sheet teams_sheet(const ContestSpec& contest, const std::vector<Team>& teams) {
  std::vector<Row> rows;
  for (const Team& team : teams) {
    const auto* attempt = team.final_attempt();
    rows.push_back({team.name, team.attempts.size(),
                    attempt != nullptr ? attempt->version : std::nullopt,
                    attempt != nullptr ? Value(time_of(contest, *attempt)) : Value(),
                    team.deadline ? Value(to_string(*team.deadline)) : Value(),
                    team.extension.has_value(), team.alias.empty() ? Value() : team.alias});
  }
  return sheet_of({{"team"},
                   {"uploads"},
                   {"version", Column::Look::plain, "final version"},
                   {"submitted"},
                   {"deadline"},
                   {"extended"},
                   {"alias"}},
                  std::move(rows));
}

Sheet similarity_sheet(const Similarity& similarity, std::size_t most_pairs) {
  std::vector<Row> rows;
  for (const Agreement& pair :
       std::span(similarity.pairs).first(std::min(most_pairs, similarity.pairs.size()))) {
    rows.push_back({similarity.bots[pair.first], similarity.bots[pair.second],
                    rounded(pair.beyond_strength, 3), rounded(pair.same, 3), pair.shared_mistakes,
                    pair.positions});
  }
  using Look = Column::Look;
  return sheet_of({{"first"},
                   {"second"},
                   {"agreement", Look::percent},
                   {"same", Look::percent, "same answers"},
                   {"shared_mistakes", Look::plain, "shared mistakes"},
                   {"positions"}},
                  std::move(rows));
}

}  // namespace congkak::arena

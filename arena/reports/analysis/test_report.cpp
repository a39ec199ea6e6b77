#include "arena/reports/analysis/test_report.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/stop.hpp"
#include "arena/common/words.hpp"
#include "arena/reports/analysis/solution_report.hpp"

namespace congkak::arena {
namespace {

using TestVerdict = search::Judgement::Kind;

bool is_faulty(const TestAnswer& answer) { return std::holds_alternative<Fault>(answer.reply); }

/// Whether `one` is proved to lose more value than `other`. A fault is worse than any hole.
bool is_worse(const TestAnswer& one, const TestAnswer& other) {
  if (is_faulty(one) || is_faulty(other)) return !is_faulty(other);
  return other.judgement.kind != TestVerdict::unknown &&
         one.judgement.loss() > other.judgement.loss() + search::kTolerance;
}

struct TestCounts {
  int kept = 0, mistakes = 0, faults = 0, unknown = 0, free = 0;
  double value_lost = 0;

  void add(const TestAnswer& answer) {
    const TestVerdict kind = answer.judgement.kind;
    faults += is_faulty(answer);
    kept += kind == TestVerdict::kept;
    mistakes += kind == TestVerdict::mistake;
    free += kind == TestVerdict::free;
    unknown += kind == TestVerdict::unknown && !is_faulty(answer);
    value_lost += answer.judgement.loss();
  }
  Value share() const {
    const int judged = kept + mistakes + faults;
    return judged == 0 ? Value() : rounded(static_cast<double>(kept) / judged, 6);
  }
};

/// The counts for one phase, or for all if `phase` is empty. An empty row if there is no such
/// position.
Row test_counts_row(const TestReport& report, std::optional<Phase> phase) {
  TestCounts own, other;
  int positions = 0, better = 0, worse = 0;
  for (std::size_t i = 0; i < report.set.size(); ++i) {
    if (phase && report.set[i].state.phase() != phase) continue;
    ++positions;
    own.add(report.result.answers[i]);
    if (!report.other) continue;
    other.add(report.other->answers[i]);
    better += is_worse(report.other->answers[i], report.result.answers[i]);
    worse += is_worse(report.result.answers[i], report.other->answers[i]);
  }
  if (positions == 0) return {};
  Row row{phase ? to_string(*phase) : "all",
          positions,
          own.share(),
          own.kept,
          own.mistakes,
          own.faults,
          own.unknown,
          own.free};
  if (report.set.front().goal == Goal::seeds) row.push_back(game_value(seeds_lost(own.value_lost)));
  if (report.other) row.insert(row.end(), {other.share(), better, worse});
  return row;
}

Value hole_or_fault(const TestAnswer& answer) {
  const auto* fault = std::get_if<Fault>(&answer.reply);
  return fault != nullptr ? Value(to_string(fault->reason))
                          : Value(std::get<Answer>(answer.reply).hole);
}

/// The rows of the first `most` positions whose index is `wanted`.
Sheet test_positions_sheet(const TestReport& report, const std::function<bool(std::size_t)>& wanted,
                           std::size_t most) {
  std::vector<Column> columns{{"position"},
                              {"rules", Column::Look::hidden},
                              {"seat"},
                              {"hole"},
                              {.key = "better_hole", .title = "better hole"}};
  if (report.other) columns.push_back({.key = "other_hole", .title = report.other->bot});
  std::vector<Row> rows;
  for (std::size_t i = 0; i < report.set.size() && rows.size() < most; ++i) {
    if (!wanted(i)) continue;
    const auto& [state, seat, goal] = report.set[i];
    const TestAnswer& answer = report.result.answers[i];
    const int better_hole = answer.judgement.better_hole;
    rows.push_back({to_full_position(state), to_string(state.rules), to_string(seat),
                    hole_or_fault(answer), better_hole == 0 ? Value() : Value(better_hole)});
    if (report.other) rows.back().push_back(hole_or_fault(report.other->answers[i]));
  }
  return sheet_of(std::move(columns), std::move(rows));
}

struct TestList {
  std::string key;
  std::string title;
  Sheet sheet;
};

std::vector<TestList> test_lists(const TestReport& report, std::size_t most) {
  const auto& own = report.result.answers;
  std::vector<TestList> lists;
  const auto add = [&](const char* key, const char* title,
                       const std::function<bool(std::size_t)>& wanted) {
    lists.push_back({key, title, test_positions_sheet(report, wanted, most)});
  };
  if (report.other) {
    const auto& other = report.other->answers;
    add("got_worse", "Got worse", [&](std::size_t i) { return is_worse(own[i], other[i]); });
    add("got_better", "Got better", [&](std::size_t i) { return is_worse(other[i], own[i]); });
  }
  add("missed", "Missed", [&](std::size_t i) {
    return is_faulty(own[i]) || own[i].judgement.kind == TestVerdict::mistake;
  });
  return lists;
}

}  // namespace

void judge_answers(const TestSet& set, TestResult& result, search::Knowledge& knowledge,
                   JudgeSettings settings, const std::function<void(std::size_t)>& progress) {
  settings.goal = set.front().goal;
  const auto batch_size = 32 * static_cast<std::size_t>(settings.threads);
  for (std::size_t done = 0; done < set.size(); done += batch_size) {
    progress(done);
    in_parallel(std::min(batch_size, set.size() - done), settings.threads, [&](std::size_t i) {
      auto& [reply, judgement] = result.answers[done + i];
      if (const auto* answer = std::get_if<Answer>(&reply))
        judgement = judge_choice(set[done + i].state, set[done + i].seat, answer->hole, knowledge,
                                 settings);
    });
    throw_if_stopped(settings.stop);
  }
}

std::string TestReport::heading() const {
  return fmt::format(
      "{} in {}, judged by {}{}\n", result.bot, counted(std::ssize(set), "different position"),
      set.front().goal == Goal::win ? "the win" : "seeds", other ? ", beside " + other->bot : "");
}

Sheet TestReport::by_phase() const {
  std::vector<Column> columns{{"phase"},   {"positions"}, {"share", Column::Look::percent},
                              {"kept"},    {"mistakes"},  {"faults"},
                              {"unknown"}, {"free"}};
  if (set.front().goal == Goal::seeds)
    columns.push_back({"seeds_lost", Column::Look::whole, "seeds lost"});
  if (other)
    columns.insert(columns.end(),
                   {{"other_share", Column::Look::percent, other->bot}, {"better"}, {"worse"}});
  std::vector<Row> rows;
  for (const Phase phase : {Phase::blind, Phase::race, Phase::turn})
    rows.push_back(test_counts_row(*this, phase));
  rows.push_back(test_counts_row(*this, std::nullopt));
  std::erase_if(rows, [](const Row& row) { return row.empty(); });
  return sheet_of(std::move(columns), std::move(rows));
}

std::string TestReport::examples() const {
  constexpr std::size_t kExamples = 5;
  std::string text;
  for (const auto& [key, title, sheet] : test_lists(*this, kExamples)) {
    std::string table;
    if (write_sheet(sheet, OutputFormat::table, [&](std::string_view part) { table += part; }) > 0)
      text += fmt::format("\n{}, for example:\n{}", title, table);
  }
  return text;
}

Value::Object TestReport::fields() const {
  Value::Object fields{{"bot", result.bot},
                       {"other", other ? Value(other->bot) : Value()},
                       {"goal", to_string(set.front().goal)}};
  const Sheet phases = by_phase();
  const Row all = test_counts_row(*this, std::nullopt);
  for (std::size_t i = 1; i < all.size(); ++i) fields.push_back({phases.columns[i].key, all[i]});
  fields.push_back({"phases", to_value(phases)});
  for (const auto& [key, title, sheet] : test_lists(*this, set.size()))
    fields.push_back({key, to_value(sheet)});
  return fields;
}

}  // namespace congkak::arena

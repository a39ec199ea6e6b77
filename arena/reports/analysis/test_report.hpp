#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/games/referee/referee.hpp"
#include "arena/reports/analysis/judging.hpp"
#include "arena/reports/analysis/test_set.hpp"
#include "arena/reports/output/sheet.hpp"

namespace congkak::arena {

struct TestAnswer {
  Reply reply;
  search::Judgement judgement;  ///< Unless the reply is a fault.
};

/// One bot's answers, in the order of the test set.
struct TestResult {
  std::string bot;
  std::vector<TestAnswer> answers;
};

/// Has the solver judge each answer, and tells `progress` how many are done. Throws Interrupted.
void judge_answers(const TestSet& set, TestResult& result, search::Knowledge& knowledge,
                   JudgeSettings settings, const std::function<void(std::size_t)>& progress);

struct TestReport {
  TestSet set;
  TestResult result;
  std::optional<TestResult> other;  ///< Of a version to compare with.

  std::string heading() const;
  /// A row for each phase that the set has, and one for all.
  Sheet by_phase() const;
  /// The first few positions that got worse, got better, or were missed.
  std::string examples() const;
  /// The whole report for JSON, with complete lists of positions.
  Value::Object fields() const;
};

}  // namespace congkak::arena

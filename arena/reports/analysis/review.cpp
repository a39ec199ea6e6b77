#include "arena/reports/analysis/review.hpp"

#include <algorithm>
#include <optional>
#include <string>

#include "arena/common/errors.hpp"
#include "arena/common/stop.hpp"
#include "arena/store/choices.hpp"
#include "engine/rules/notation.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

using JudgementKind = search::Judgement::Kind;

}  // namespace

Review choices_in(const Database& database, const GameSummary& game) try {
  const GameRecord record = RecordReader(database).read(game.id);
  State state = start_at(parse_rules(game.rules), record.position);
  replay(state, record.log);  // throws for a damaged log
  Review choices;
  std::size_t played = 0;
  for (const auto& [step, seat, hole] : bot_choices(record)) {
    for (; played < step; ++played) {
      if (!record.log[played].is_pass()) state.play(record.log[played]);
    }
    const int answer = static_cast<int>(choices.size()) + 1;
    choices.push_back({answer, static_cast<int>(step) + 1, state, seat, hole});
  }
  return choices;
} catch (const ParseError& error) {
  throw Failure("game " + std::to_string(game.id) + " is damaged: " + error.what());
}

search::Judgement judgement_of(const ChoiceVerdict& verdict) {
  const JudgementKind proved = verdict.is_mistake() ? JudgementKind::mistake : JudgementKind::kept;
  return {verdict.proved() ? proved : JudgementKind::unknown, verdict.best_value, verdict.value,
          verdict.better_hole.value_or(0)};
}

void Reviewer::judge(Review& review) const {
  constexpr std::uint64_t kMostTimesTheUsual = 10;
  const std::uint64_t usual = settings_.nodes;
  std::uint64_t spare = settings_.spare_nodes;
  // Go backwards, because the proof of a late position shortens the proofs of earlier ones.
  for (auto choice = review.rbegin(); choice != review.rend(); ++choice) {
    search::Budget budget({usual + std::min(spare, (kMostTimesTheUsual - 1) * usual)},
                          [&](std::uint64_t /*nodes*/) { return settings_.stop.stop_requested(); });
    search::Solver solver(knowledge_, settings_.goal, budget);
    choice->judgement = search::judge(choice->state, choice->seat, choice->hole, solver);
    if (budget.nodes() > usual) spare -= std::min(spare, budget.nodes() - usual);
  }
}

void Reviewer::store(std::int64_t game, const Review& review) const {
  std::vector<ChoiceVerdict> verdicts;
  for (const ReviewedChoice& choice : review) {
    const auto& [kind, before, after, better_hole] = choice.judgement;
    if (kind == JudgementKind::free) continue;
    verdicts.push_back(
        {choice.answer, choice.seat, before, kind == JudgementKind::unknown ? std::nullopt : after,
         better_hole == 0 ? std::nullopt : std::optional(better_hole), choice.step, choice.hole});
  }
  store_verdicts(database_, game, verdicts, settings_.goal);
}

Review Reviewer::review(std::int64_t game) {
  Review review = choices_in(database_, load_summary(database_, game));
  judge(review);
  throw_if_stopped(settings_.stop);
  Transaction transaction(database_);
  store(game, review);
  for (const ChoiceVerdict& verdict : load_verdicts(database_, game, settings_.goal)) {
    const auto choice = std::ranges::find(review, verdict.answer, &ReviewedChoice::answer);
    if (choice != review.end() && verdict.proved()) choice->judgement = judgement_of(verdict);
  }
  transaction.commit();
  return review;
}

void Reviewer::review_all(std::span<const std::int64_t> games,
                          const std::function<void(std::size_t)>& progress) {
  const auto batch_size = 16 * static_cast<std::size_t>(settings_.threads);
  for (std::size_t done = 0; done < games.size(); done += batch_size) {
    progress(done);
    const auto batch = games.subspan(done, std::min(batch_size, games.size() - done));
    std::vector<Review> reviews;
    for (const std::int64_t game : batch)
      reviews.push_back(choices_in(database_, load_summary(database_, game)));
    in_parallel(batch.size(), settings_.threads, [&](std::size_t i) {
      judge(reviews[i]);
      if (settings_.stop.stop_requested()) reviews[i].clear();
    });

    Transaction transaction(database_);
    for (std::size_t i = 0; i < batch.size(); ++i) {
      if (!reviews[i].empty()) store(batch[i], reviews[i]);
    }
    transaction.commit();
    throw_if_stopped(settings_.stop);
  }
}

}  // namespace congkak::arena

#include "arena/reports/analysis/review.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <optional>
#include <string>

#include "arena/common/errors.hpp"
#include "arena/common/stop.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

using JudgementKind = search::Judgement::Kind;

/// The state before each choice, without a judgement yet.
struct OpenChoice {
  ReviewedChoice choice;
  State state;
};

std::vector<OpenChoice> choices_in(const StoredGame& game) {
  std::vector<OpenChoice> choices;
  State state(game.rules);
  for (std::size_t index = 0; index < game.record.log.size(); ++index) {
    const Step step = game.record.log[index];
    if (step.is_pass()) continue;
    for (const Seat seat : kSeats) {
      if (index < game.record.opening_steps || step.hole(seat) == 0) continue;
      const int answer = static_cast<int>(choices.size()) + 1;
      choices.push_back(
          {{answer, static_cast<int>(index) + 1, state.phase(), seat, step.hole(seat)}, state});
    }
    state.play(step);
  }
  return choices;
}

}  // namespace

StoredGame Reviewer::load(std::int64_t game) const {
  try {
    StoredGame stored = load_game(database_, game);
    replay(State(stored.rules), stored.record.log);
    return stored;
  } catch (const ParseError& error) {
    throw Failure("game " + std::to_string(game) + " is damaged: " + error.what());
  }
}

Review Reviewer::judge(const StoredGame& game) const {
  const std::vector<OpenChoice> choices = choices_in(game);
  Review review(choices.size());
  // From the end, since what is proved of a late position shortens the proofs of earlier ones.
  for (std::size_t i = choices.size(); i-- > 0;) {
    search::Budget budget({settings_.nodes}, [this](std::uint64_t /*nodes*/) {
      return settings_.stop.stop_requested();
    });
    search::Solver solver(knowledge_, Goal::win, budget);
    review[i] = choices[i].choice;
    review[i].judgement = search::judge(choices[i].state, review[i].seat, review[i].hole, solver);
  }
  return review;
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
  store_verdicts(database_, game, verdicts);
}

Review Reviewer::review(std::int64_t game) {
  Review review = judge(load(game));
  throw_if_stopped(settings_.stop);
  Transaction transaction(database_);
  store(game, review);
  for (const ChoiceVerdict& verdict : load_verdicts(database_, game)) {
    const auto choice = std::ranges::find(review, verdict.answer, &ReviewedChoice::answer);
    if (choice == review.end() || !verdict.proved()) continue;
    choice->judgement = {verdict.is_mistake() ? JudgementKind::mistake : JudgementKind::kept,
                         verdict.best_value, verdict.value, verdict.better_hole.value_or(0)};
  }
  transaction.commit();
  return review;
}

void Reviewer::review_all(std::span<const std::int64_t> games,
                          const std::function<void(std::size_t)>& progress) {
  const auto batch_size = 16 * static_cast<std::size_t>(settings_.threads);
  for (std::size_t done = 0; done < games.size(); done += batch_size) {
    progress(done);
    std::vector<StoredGame> batch;
    for (const std::int64_t game : games.subspan(done, std::min(batch_size, games.size() - done))) {
      batch.push_back(load(game));
    }
    std::vector<Review> reviews(batch.size());
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
      for (std::size_t i = next++; i < batch.size(); i = next++) {
        Review review = judge(batch[i]);
        if (settings_.stop.stop_requested()) return;
        reviews[i] = std::move(review);
      }
    };
    std::vector<std::future<void>> helpers;
    for (int i = 1; i < settings_.threads; ++i)
      helpers.push_back(std::async(std::launch::async, work));
    work();
    for (auto& helper : helpers) helper.get();

    Transaction transaction(database_);
    for (std::size_t i = 0; i < batch.size(); ++i) {
      if (!reviews[i].empty()) store(batch[i].summary.id, reviews[i]);
    }
    transaction.commit();
    throw_if_stopped(settings_.stop);
  }
}

}  // namespace congkak::arena

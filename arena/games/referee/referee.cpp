#include "arena/games/referee/referee.hpp"

#include <algorithm>

namespace congkak::arena {

using std::chrono::microseconds;
using std::chrono::milliseconds;

Result result_on_board(const State& state) {
  const auto leader = state.leader();
  return leader ? win_for(*leader) : Result::draw;
}

bool has_majority(const State& state) {
  return std::max(state.home(Seat::south), state.home(Seat::north)) >
         state.rules.holes * state.rules.seeds;
}

Referee::Referee(GameSetup setup)
    : setup_(std::move(setup)),
      game_(replay(start_at(setup_.rules, setup_.opening.position), setup_.opening.steps)) {
  constexpr std::size_t kUsualChoices = 80;
  for (const Seat seat : kSeats) clocks_[seat] = milliseconds(setup_.time[seat].clock_ms);
  record_.position = setup_.opening.position;
  record_.opening_steps = game_.log.size();
  record_.outcome.key = setup_.key;
  record_.outcome.opening = hash_steps(record_.position, game_.log);
  game_.log.reserve(kUsualChoices);
  record_.answers.reserve(kUsualChoices);
  judge_board();
}

protocol::GameStart Referee::start_for(Seat seat) const {
  return {seat, setup_.rules, setup_.goal, setup_.seeds[seat], 0, setup_.options[seat]};
}

protocol::Request Referee::request_for(Seat seat) const {
  const auto whole_ms = [&](Seat of) {
    return std::chrono::floor<milliseconds>(time_left(of)).count();
  };
  const TimeControl& time = setup_.time[seat];
  protocol::Request request{.seat = seat, .state = game_.state, .ms = whole_ms(seat)};
  if (time.on_clock()) request.clocks = {request.ms, whole_ms(opponent(seat)), time.increment_ms};
  if (time.nodes > 0) request.nodes = time.nodes;
  return request;
}

microseconds Referee::allowance_for(Seat seat, int outstanding) const {
  return time_left(seat) * outstanding + milliseconds(setup_.time[seat].grace_ms);
}

void Referee::accept(PerSeat<std::optional<Reply>>&& replies) {
  auto& faults = record_.faults;
  for (const Seat seat : kSeats) {
    if (replies[seat] && std::holds_alternative<Fault>(*replies[seat])) {
      faults[seat] = std::get<Fault>(std::move(*replies[seat]));
    }
  }
  if (faults.south || faults.north) {
    const Seat culprit = faults.south ? Seat::south : Seat::north;
    const bool both = faults.south && faults.north;
    finish(both ? Result::none : win_for(opponent(culprit)), faults[culprit]->reason);
    return;
  }
  const auto answer_of = [&](Seat seat) -> Answer&& {
    return std::get<Answer>(std::move(replies[seat].value()));
  };
  if (game_.state.turn != Turn::both) return accept_alone(answer_of(game_.state.chooser()));
  const int south = keep(Seat::south, answer_of(Seat::south));
  game_.play(Step::blind(south, keep(Seat::north, answer_of(Seat::north))));
  judge_board();
}

void Referee::accept_alone(Answer&& answer) {
  const Seat seat = game_.state.chooser();
  game_.play(Step::choice(seat, keep(seat, std::move(answer))));
  judge_board();
}

protocol::GameEnd Referee::end_for(Seat seat) const {
  const Outcome& outcome = record_.outcome;
  std::string_view result = to_string(outcome.result);
  if (outcome.result == win_for(seat)) result = "win";
  if (outcome.result == win_for(opponent(seat))) result = "loss";
  return {result,
          to_string(outcome.reason),
          outcome.homes[seat],
          outcome.homes[opponent(seat)],
          record_.log,
          0,
          record_.position};
}

microseconds Referee::time_left(Seat seat) const {
  const TimeControl& time = setup_.time[seat];
  return time.on_clock() ? clocks_[seat] : milliseconds(time.move_ms);
}

int Referee::keep(Seat seat, Answer&& answer) {
  clocks_[seat] = std::max(clocks_[seat] - answer.took, microseconds(0)) +
                  milliseconds(setup_.time[seat].increment_ms);
  return record_.answers.emplace_back(std::move(answer)).hole;
}

void Referee::judge_board() {
  const State& state = game_.state;
  if (state.over()) {
    finish(result_on_board(state), Reason::finished);
  } else if (setup_.adjudicate == Adjudication::majority && has_majority(state)) {
    finish(result_on_board(state), Reason::majority);
  }
}

void Referee::finish(Result result, Reason reason) {
  over_ = true;
  record_.log = std::move(game_.log);
  record_.outcome.result = result;
  record_.outcome.reason = reason;
  record_.outcome.homes = {game_.state.home(Seat::south), game_.state.home(Seat::north)};
  record_.outcome.fingerprint = hash_steps(record_.position, record_.log);
}

}  // namespace congkak::arena

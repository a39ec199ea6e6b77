#include "arena/games/asker.hpp"

namespace congkak::arena {

Asker::Asker(const Launch& launch, const TimeControl& time, bool freeze,
             const std::stop_token& stop)
    : bot_{.launch = launch, .time = time},
      poller_(stop),
      player_(bot_, poller_, {.freeze = freeze, .recorder = this}) {}

std::vector<Reply> Asker::ask_in_order(const protocol::GameStart& start,
                                       std::span<const Question> questions) {
  if (auto fault = player_.prepare()) return {*fault};
  player_.begin(start);
  std::vector<Reply> replies;
  for (const Question& question : questions) {
    player_.ask(question.request, question.allowance);
    if (std::holds_alternative<Fault>(replies.emplace_back(player_.await()))) return replies;
  }
  const State& state = questions.back().request.state;
  player_.end({.result = "none",
               .reason = "timeout",
               .my_home = state.home(start.seat),
               .their_home = state.home(opponent(start.seat))});
  return replies;
}

Reply Asker::ask(const protocol::GameStart& start, const protocol::Request& request,
                 std::chrono::milliseconds allowance) {
  const Question question{request, allowance};
  return ask_in_order(start, {&question, 1}).front();
}

Reply Asker::ask(const State& state, Seat seat, Goal goal, std::uint32_t seed) {
  const Referee referee({.rules = state.rules,
                         .goal = goal,
                         .opening = {to_full_position(state)},
                         .seeds = {seed, seed},
                         .time = {bot_.time, bot_.time}});
  return ask(referee.start_for(seat), referee.request_for(seat),
             std::chrono::ceil<std::chrono::milliseconds>(referee.allowance_for(seat)));
}

void Asker::quit() {
  player_.send_quit();
  player_.await_exit(Clock::now() + std::chrono::seconds(1));
}

void Asker::add(Speaker speaker, std::string_view text) {
  if (speaker == Speaker::arena && text.starts_with("game ")) question_ = text;
  if (speaker == Speaker::arena && text.starts_with("go ")) question_ += text;
  if (speaker != Speaker::bot_errors) return;
  errors_ += text;
  if (errors_.size() > 2 * kKeptErrorBytes) errors_.erase(0, errors_.size() - kKeptErrorBytes);
}

}  // namespace congkak::arena

#include "arena/games/asker.hpp"

namespace congkak::arena {

Asker::Asker(const Launch& launch, const TimeControl& time, ProcessPlayer::Options options,
             const std::stop_token& stop)
    : bot_{.launch = launch, .time = time},
      poller_(stop),
      player_(bot_, poller_, std::move(options)) {}

Reply Asker::ask(const protocol::GameStart& start, const protocol::Request& request,
                 std::chrono::milliseconds allowance) {
  if (auto fault = player_.prepare()) return *fault;
  player_.begin(start);
  player_.ask(request, allowance);
  Reply reply = player_.await();
  const State& state = request.state;
  player_.end({.result = "none",
               .reason = "timeout",
               .my_home = state.home(start.seat),
               .their_home = state.home(opponent(start.seat))});
  return reply;
}

}  // namespace congkak::arena

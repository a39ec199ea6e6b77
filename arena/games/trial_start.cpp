#include "arena/games/trial_start.hpp"

#include "arena/games/bot_session.hpp"
#include "arena/processes/machine_trouble.hpp"

namespace congkak::arena {

std::optional<Fault> try_start(const Launch& launch, const TimeControl& time,
                               const std::stop_token& stop) {
  Poller poller(stop);
  BotSession session(launch, poller, nullptr);
  const std::chrono::milliseconds allowance(time.startup_ms);
  if (session.greet(allowance)) {
    session.begin({});
    session.queue({.state = State(), .ms = 100}, allowance);
    session.send();
    session.await_answers(false);
  }
  if (!session.has_trouble(BotSession::Trouble::Kind::closed)) return std::nullopt;
  Fault fault = session.stop_with_fault();
  rule_out_machine(launch, session.channel().stop(), fault.output);
  return fault;
}

}  // namespace congkak::arena

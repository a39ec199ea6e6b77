#include "arena/games/trial_start.hpp"

#include "arena/games/bot_session.hpp"
#include "arena/processes/machine_trouble.hpp"

namespace congkak::arena {

namespace {

std::optional<Fault> start_once(const Launch& launch, const TimeControl& time, bool may_be_slow,
                                const std::stop_token& stop) {
  Poller poller(stop);
  BotSession session(launch, poller, nullptr);
  const std::chrono::milliseconds allowance(time.startup_ms);
  const bool is_ready = session.greet(allowance);
  if (is_ready) {
    session.begin({});
    session.queue({.state = State(), .ms = 100}, allowance);
    session.send();
    session.await_answers(false);
  }
  if ((is_ready || may_be_slow) && !session.has_trouble(BotSession::Trouble::Kind::closed))
    return std::nullopt;
  Fault fault = session.stop_with_fault();
  rule_out_machine(launch, session.channel().stop(), fault.output);
  return fault;
}

}  // namespace

std::optional<Fault> try_start(const Launch& launch, const TimeControl& time,
                               const std::stop_token& stop) {
  return start_once(launch, time, true, stop);
}

std::optional<Fault> try_start_in_time(const Launch& launch, const TimeControl& time,
                                       const std::stop_token& stop) {
  return start_once(launch, time, false, stop);
}

}  // namespace congkak::arena

#include "arena/games/check/checker.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/processes/machine_trouble.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

using std::chrono::milliseconds;
using TroubleKind = BotSession::Trouble::Kind;

/// How much longer a missing answer is waited for, to tell slow from stuck.
constexpr milliseconds kExtraWait{2000};
constexpr milliseconds kTimeToExit{3000};

Seat seat_at(int table) { return table % 2 == 1 ? Seat::south : Seat::north; }

bool is_move(const protocol::Line& line) { return line.word() == "move" && line.well_formed(); }

}  // namespace

State position_with_only(const Rules& rules, Seat seat, int hole) {
  State state(rules);
  const int total = state.total_seeds();
  const int mine = std::min(3, total / 4);
  const int theirs = std::min(5, total / 4);
  const int my_home = (total - mine - theirs) / 2 - 1;
  const auto put = [&](int cell, int seeds) {
    state.cells[cell] = static_cast<std::uint8_t>(seeds);
  };
  state.cells = {};
  state.turn = turn_of(seat);
  put(state.cell_of(seat, std::min<int>(hole, rules.holes)), mine);
  put(state.cell_of(opponent(seat), std::min<int>(4, rules.holes)), theirs);
  put(state.home_cell(seat), my_home);
  put(state.home_cell(opponent(seat)), total - mine - theirs - my_home);
  return state;
}

State start_for(const Rules& rules, Seat seat) {
  State state(rules);
  if (!state.to_choose(seat)) state.turn = turn_of(seat);
  return state;
}

void Checker::greet() {
  log_.begin_request();
  session_.emplace(launch_, poller_, &log_);
  awaited_ = {"ready", "ready", time_.startup_ms};
  asked_at_ = Clock::now();
  if (!session_->greet(milliseconds(time_.startup_ms))) throw CheckFailed(investigate());
  report_.startup_ms = ms_since_asked();
  warn_of_stray_lines();
  session_->suspend();  // as `freeze` does between requests
  // Ids neither start at 1 nor count by 1, so a bot that keeps its own count is found out.
  session_->skip_ids(34);
}

void Checker::start_game(Seat seat, const Rewrite& rewrite) {
  seat_ = seat;
  game_rewrite_ = rewrite;
  may_restart_ = games_++ > 0;
  // North gets the largest possible seed, to catch a bot that overflows on it.
  session_->begin(game_start(seat, seat == Seat::south ? 8812U : 0x7FFF'FFFFU));
  send(rewrite);
}

void Checker::ask(const State& state, const Rewrite& rewrite) {
  send_request(state, rewrite);
  bool answered = session_->await_answers(false);
  if (std::exchange(may_restart_, false) && !answered &&
      session_->has_trouble(TroubleKind::closed)) {
    finish();
    remark("the bot ended between games, and is started again");
    greet();
    start_game(seat_, game_rewrite_);
    may_restart_ = false;
    send_request(state, rewrite);
    answered = session_->await_answers(false);
  }
  if (!answered) throw CheckFailed(investigate());
  warn_of_stray_lines();
  session_->suspend();
  const auto own_time = session_->take_answer(0).took - session_->cpu_use().waited;
  const auto taken = std::chrono::floor<milliseconds>(own_time).count();
  report_.slowest_answer_ms = std::max(report_.slowest_answer_ms, taken);
  if (taken > request_.ms) {
    warning_ = {fmt::format("it took {} ms of {}, and only the grace saved it", taken, request_.ms),
                "A little more would lose on time; stop thinking earlier."};
  }
}

void Checker::tell(std::string_view line) {
  session_->channel().outbox().append(trim(line)).append("\n");
  session_->send();
}

void Checker::ask_in_batches() {
  constexpr int kMostTables = 3;
  const int tables = std::min(session_->batch(), kMostTables);
  finish();
  remark("a new process, for a batch");
  greet();
  const auto begin_at = [&](int table, int seed) {
    protocol::GameStart start = game_start(seat_at(table), static_cast<std::uint32_t>(seed));
    start.table = table;
    session_->begin(start);
    return start_for(rules_, start.seat);
  };
  std::vector<State> states;
  for (int table = 1; table <= tables; ++table) states.push_back(begin_at(table, table));
  ask_together(states);
  // One table gets a new game while the others go on.
  session_->queue_end({.result = "win", .reason = "timeout", .table = 1});
  states = {begin_at(1, 77)};
  for (int table = 2; table <= tables; ++table)
    states.push_back(position_with_only(rules_, seat_at(table), table));
  ask_together(states);
}

/// `states` are by table.
void Checker::ask_together(const std::vector<State>& states) {
  log_.begin_request();
  for (int table = 1; const State& state : states) {
    protocol::Request request = request_for(seat_at(table), state);
    request.table = table++;
    session_->queue(request, milliseconds(request.ms * std::ssize(states) + time_.grace_ms));
  }
  session_->send();
  if (session_->await_answers(false)) return session_->suspend();
  if (session_->has_trouble(TroubleKind::closed)) throw CheckFailed(investigate());
  throw CheckFailed({"it " + session_->trouble()->detail,
                     "Answer each request by its id, from the board of its table."});
}

void Checker::rule_out_machine() {
  const Ending ending = session_->channel().stop();
  arena::rule_out_machine(launch_, ending, log_.errors());
}

void Checker::quit() {
  log_.begin_request();
  session_->send_quit();
  remark("the arena closes the bot's input");
  session_->await_exit_with_overtime(std::max(kTimeToExit, milliseconds(time_.startup_ms)));
  if (!session_->channel().has_ended()) {
    throw CheckFailed({"it was still running after 'quit' and the end of its input",
                       "Leave the loop at 'quit' and when reading fails, and end any threads."});
  }
  const Ending ending = session_->channel().stop();
  if (ending.kind != Ending::Kind::exited || ending.code != 0) {
    warning_ = {"it ended badly (" + ending.detail + ")",
                "Leave the loop at 'quit' and at the end of input, with status 0."};
  }
}

void Checker::finish() {
  if (session_) session_->channel().stop();
  log_.end_process();
}

void Checker::send(const Rewrite& rewrite) {
  Channel& channel = session_->channel();
  if (rewrite && !channel.is_backed_up()) {
    channel.outbox() = rewrite(std::string(trim(channel.outbox()))) + "\n";
  }
  session_->send();
}

protocol::GameStart Checker::game_start(Seat seat, std::uint32_t seed) const {
  return {.seat = seat, .rules = rules_, .goal = goal_, .seed = seed};
}

protocol::Request Checker::request_for(Seat seat, const State& state) const {
  protocol::Request request{.seat = seat, .state = state, .ms = time_.move_ms};
  if (time_.on_clock()) {
    request.ms = time_.clock_ms;
    request.clocks = {time_.clock_ms, time_.clock_ms, time_.increment_ms};
  }
  if (time_.nodes > 0) request.nodes = time_.nodes;
  return request;
}

void Checker::send_request(const State& state, const Rewrite& rewrite) {
  request_ = request_for(seat_, state);
  log_.begin_request();
  session_->skip_ids(6);
  request_.id = session_->queue(request_, milliseconds(request_.ms + time_.grace_ms));
  awaited_ = {"move", fmt::format("move id={} hole={}", request_.id, state.legal(seat_)[0]),
              request_.ms};
  asked_at_ = Clock::now();
  send(rewrite);
}

void Checker::warn_of_stray_lines() {
  for (const std::string& line : log_.ignored()) {
    if (is_move(protocol::Line(line)) || std::exchange(warned_of_strays_, true)) continue;
    warning_ = {"it printed " + in_quotes(line) + ", which the arena ignores",
                "Send debugging output to standard error."};
  }
}

Diagnosis Checker::investigate() {
  const BotSession::Trouble trouble = session_->trouble().value();
  switch (trouble.kind) {
    case TroubleKind::late: return investigate_silence();
    case TroubleKind::flood: return diagnose_flood();
    case TroubleKind::wrong_id: return diagnose_id(protocol::Line(trouble.line), request_.id);
    case TroubleKind::wrong_hole: return investigate_hole(trouble.line);
    case TroubleKind::closed: break;
  }
  session_->await_exit(Clock::now() + kExtraWait);
  const Ending ending = session_->channel().stop();
  return ending.kind == Ending::Kind::stopped ? diagnose_closed_output()
                                              : diagnose_ending(ending, log_.errors(), launch_);
}

Diagnosis Checker::investigate_silence() {
  if (auto cause = cause_in_output()) return *cause;
  // Any answer will do here, also a wrong one.
  const auto answers_by = [&](Clock::time_point deadline) {
    return session_->wait_longer(deadline) || !session_->trouble()->line.empty();
  };
  remark("time is up");
  if (answers_by(Clock::now() + kExtraWait)) return diagnose_slow(ms_since_asked(), awaited_);
  if (!session_->has_trouble(TroubleKind::late)) return investigate();
  if (auto cause = cause_in_output()) return *cause;

  // A program flushes its buffers when it exits, which reveals an answer that was never flushed.
  remark("the arena closes the bot's input");
  session_->channel().close_input();
  const auto closed = Clock::now();
  if (answers_by(closed + kTimeToExit)) {
    const bool at_once = Clock::now() - closed < kTimeToExit / 3;
    return at_once ? diagnose_unflushed(awaited_) : diagnose_slow(ms_since_asked(), awaited_);
  }
  auto cause = cause_in_output();
  if (!cause) return diagnose_silence(awaited_);
  cause->advice += " Flush the output after each line, too.";
  return *cause;
}

Diagnosis Checker::investigate_hole(const std::string& line) {
  const protocol::Request request = request_;
  const auto hole = protocol::Line(line).find("hole");
  if (!parse_number(hole.value_or(""))) return diagnose_hole(hole, request, std::nullopt);

  remark("that is illegal; asking again to see why");
  session_->excuse();
  send_request(position_with_only(rules_, seat_, probe_hole(rules_)), {});
  std::optional<int> probe_answer = probe_hole(rules_);
  if (!session_->await_answers(false)) {
    probe_answer =
        parse_number(protocol::Line(session_->trouble()->line).find("hole").value_or(""));
  }
  return diagnose_hole(hole, request, probe_answer);
}

/// Looks for an answer that the bot gave in the wrong form or on the wrong stream.
std::optional<Diagnosis> Checker::cause_in_output() {
  auto cause = diagnose_misdirected(session_->channel().unfinished_line(), log_.errors(), awaited_);
  for (auto text = log_.ignored().rbegin(); !cause && text != log_.ignored().rend(); ++text) {
    const protocol::Line line(*text);
    cause = is_move(line) ? diagnose_id(line, request_.id) : diagnose_ignored(*text, awaited_);
  }
  return cause;
}

std::int64_t Checker::ms_since_asked() const {
  return std::chrono::floor<milliseconds>(Clock::now() - asked_at_).count();
}

}  // namespace congkak::arena

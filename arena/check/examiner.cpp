#include "arena/check/examiner.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

using std::chrono::milliseconds;

/// How much longer the examiner waits for a missing answer, to tell slow from stuck.
constexpr milliseconds kPatience{2000};
constexpr milliseconds kTimeToExit{3000};

std::int64_t ms_since(Conversation::Clock::time_point start) {
  return std::chrono::duration_cast<milliseconds>(Conversation::Clock::now() - start).count();
}

template <typename Message>
std::string line_of(const Message& message, const Examiner::Rewrite& rewrite) {
  std::string line;
  protocol::append_line(line, message);
  line.pop_back();
  return rewrite ? rewrite(line) : line;
}

}  // namespace

State position_with_only(Seat seat, int hole) {
  State state;
  state.cells = {};
  state.turn = turn_of(seat);
  state.cells[state.cell_of(seat, hole)] = 3;
  state.cells[state.cell_of(opponent(seat), 4)] = 5;
  state.cells[state.home_cell(seat)] = 44;
  state.cells[state.home_cell(opponent(seat))] = 46;
  return state;
}

void Examiner::greet() {
  bot_.emplace(launch_, report_.exchange);
  const auto asked = Clock::now();
  const Awaited awaited{"ready", "ready", time_.startup_ms};
  near_miss_.reset();
  bot_->say(protocol::kGreeting);
  const Heard heard = await(awaited, asked + milliseconds(time_.startup_ms));
  if (heard != Heard::line) throw CheckFailed(investigate(heard, awaited, asked));
  report_.startup_ms = ms_since(asked);
}

void Examiner::start_game(Seat seat, const Rewrite& rewrite) {
  seat_ = seat;
  may_restart_ = games_++ > 0;
  // One seed is the largest that a bot can get.
  const std::uint32_t seed = seat == Seat::south ? 8812 : 0x7FFF'FFFF;
  game_line_ = line_of(protocol::GameStart{.seat = seat, .seed = seed}, rewrite);
  bot_->say(game_line_);
}

protocol::Request Examiner::send_request(const State& state, const Rewrite& rewrite) {
  protocol::Request request{.id = id_ += 7, .seat = seat_, .state = state, .ms = time_.move_ms};
  if (time_.on_clock()) {
    request.ms = time_.clock_ms;
    request.clocks = {time_.clock_ms, time_.clock_ms, time_.increment_ms};
  }
  if (time_.nodes > 0) request.nodes = time_.nodes;
  near_miss_.reset();
  bot_->begin_request();
  bot_->say(line_of(request, rewrite));
  return request;
}

Awaited Examiner::awaited_move(const protocol::Request& request) const {
  return {"move", fmt::format("move id={} hole={}", request.id, request.state.legal(seat_)[0]),
          request.ms};
}

void Examiner::ask(const State& state, const Rewrite& rewrite) {
  const protocol::Request request = send_request(state, rewrite);
  const auto asked = Clock::now();
  const Awaited awaited = awaited_move(request);
  const Heard heard = await(awaited, asked + milliseconds(request.ms + time_.grace_ms));
  if (std::exchange(may_restart_, false) && (heard == Heard::ended || heard == Heard::closed)) {
    bot_->stop();
    report_.exchange.push_back(
        {Utterance::From::note, "(the bot ended between games, and is started again)"});
    greet();
    bot_->say(game_line_);
    ask(state, rewrite);
    return;
  }
  if (heard != Heard::line) throw CheckFailed(investigate(heard, awaited, asked));
  const std::int64_t taken = ms_since(asked);
  judge_move(request);
  report_.slowest_answer_ms = std::max(report_.slowest_answer_ms, taken);
  if (taken > request.ms) {
    warning_ = {fmt::format("it took {} ms of {}, and only the grace saved it", taken, request.ms),
                "On a busy machine it will lose on time; stop thinking earlier."};
  }
}

void Examiner::judge_move(const protocol::Request& request) {
  const std::string text = bot_->line();
  const protocol::Line move(text);
  if (parse_number<std::uint64_t>(move.find("id").value_or("")) != request.id) {
    throw CheckFailed(diagnose_id(move, request.id));
  }
  answered_.insert(request.id);
  const auto hole = parse_number(move.find("hole").value_or(""));
  if (hole && request.state.legal(seat_).contains(*hole)) return;
  throw CheckFailed(
      diagnose_hole(move.find("hole"), request, hole ? answer_to_telling_hole() : std::nullopt));
}

std::optional<int> Examiner::answer_to_telling_hole() {
  report_.exchange.push_back({Utterance::From::note, "(that is illegal; asking again to see why)"});
  const auto request = send_request(position_with_only(seat_, kTellingHole), {});
  const auto deadline = Clock::now() + milliseconds(request.ms + time_.grace_ms);
  if (await(awaited_move(request), deadline) != Heard::line) return std::nullopt;
  return parse_number(protocol::Line(bot_->line()).find("hole").value_or(""));
}

Examiner::Heard Examiner::await(const Awaited& awaited, Clock::time_point deadline) {
  while (true) {
    const Heard heard = bot_->listen(deadline);
    if (heard != Heard::line) return heard;
    const protocol::Line line(bot_->line());
    const std::string_view word = line.word();
    if (word == awaited.word && line.well_formed()) {
      const auto id = parse_number<std::uint64_t>(line.find("id").value_or(""));
      if (word == "ready" || !id || !answered_.contains(*id)) return heard;
      near_miss_ = diagnose_id(line, id_);
      continue;
    }
    const bool known = word == "ready" || word == "move" || word == "info";
    if (word.empty() || (known && line.well_formed())) continue;
    if (auto diagnosis = diagnose_ignored(bot_->line(), awaited)) near_miss_ = diagnosis;
    if (!std::exchange(warned_of_strays_, true)) {
      warning_ = {"it printed " + in_quotes(bot_->line()) + ", which the arena ignores",
                  "Send debugging output to standard error."};
    }
  }
}

std::optional<Diagnosis> Examiner::visible_cause(Heard heard, const Awaited& awaited) {
  if (heard == Heard::flood) return diagnose_flood();
  if (heard == Heard::closed) return diagnose_closed_output();
  if (heard == Heard::ended) {
    const Ending ending = bot_->stop();
    return diagnose_ending(ending, bot_->errors(), launch_);
  }
  if (auto found = diagnose_misdirected(bot_->unfinished(), bot_->errors(), awaited)) return found;
  return near_miss_;
}

Diagnosis Examiner::investigate(Heard heard, const Awaited& awaited, Clock::time_point asked) {
  if (auto cause = visible_cause(heard, awaited)) return *cause;
  report_.exchange.push_back({Utterance::From::note, "(time is up)"});
  heard = await(awaited, Clock::now() + kPatience);
  if (heard == Heard::line) return diagnose_slow(ms_since(asked), awaited);
  if (auto cause = visible_cause(heard, awaited)) return *cause;

  // A program that ends writes out what it has held back.
  bot_->close_input();
  const auto closed = Clock::now();
  if (await(awaited, closed + kTimeToExit) == Heard::line) {
    const bool at_once = Clock::now() - closed < kTimeToExit / 3;
    return at_once ? diagnose_unflushed(awaited) : diagnose_slow(ms_since(asked), awaited);
  }
  auto cause = visible_cause(Heard::silence, awaited);
  if (!cause) return diagnose_silence(awaited);
  cause->advice += " Flush the output after each line, too.";
  return *cause;
}

void Examiner::quit() {
  bot_->begin_request();
  bot_->say(protocol::kQuit);
  bot_->close_input();
  const auto deadline = Clock::now() + std::max(kTimeToExit, milliseconds(time_.startup_ms));
  Heard heard = Heard::line;
  while (heard == Heard::line) heard = bot_->listen(deadline);
  if (heard != Heard::ended) {
    throw CheckFailed({"it was still running after 'quit' and the end of its input",
                       "Leave the loop at 'quit' and when reading fails, and end any threads."});
  }
  if (const Ending ending = bot_->stop(); ending.kind != Ending::Kind::exited || ending.code != 0) {
    warning_ = {"it ended badly (" + ending.detail + ")",
                "Leave the loop at 'quit' and at the end of input, with status 0."};
  }
}

void Examiner::finish() {
  if (bot_) bot_->stop();
}

}  // namespace congkak::arena

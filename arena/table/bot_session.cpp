#include "arena/table/bot_session.hpp"

#include <fmt/core.h>

#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

constexpr std::size_t kLongestInfo = 1024;

std::optional<Reason> broken_limit(Ending::Kind kind) {
  switch (kind) {
    case Ending::Kind::memory: return Reason::memory;
    case Ending::Kind::processes: return Reason::processes;
    case Ending::Kind::scratch: return Reason::scratch;
    default: return std::nullopt;
  }
}

std::string holes_text(HoleSet holes) {
  std::string text;
  for (const int hole : holes) text += (text.empty() ? "" : ",") + std::to_string(hole);
  return text;
}

}  // namespace

BotSession::BotSession(const Launch& launch, Poller& poller, Transcript* transcript)
    : poller_(poller),
      channel_(launch, poller, *this, transcript),
      deadline_([this] { on_deadline(); }) {}

BotSession::~BotSession() { poller_.cancel_alarm(deadline_); }

std::optional<Fault> BotSession::greet(std::chrono::milliseconds allowance) {
  channel_.outbox() += protocol::kGreeting;
  channel_.send();
  poller_.set_alarm(Clock::now() + allowance, deadline_);
  wait_for(ready_);
  if (ready_) return std::nullopt;
  if (late_) {
    trouble_ = {Reason::startup,
                explain_silence(fmt::format("`ready` within {} ms", allowance.count()))};
  }
  Fault fault = conclude();
  if (fault.reason == Reason::crash) {
    fault.reason = Reason::startup;
    fault.detail.insert(0, "before `ready`: ");
  }
  return fault;
}

void BotSession::begin(const protocol::GameStart& start) { append_line(channel_.outbox(), start); }

void BotSession::ask(protocol::Request request, std::chrono::microseconds allowance) {
  request.id = ++id_;
  legal_ = request.state.legal(request.seat);
  allowance_ = allowance;
  answered_ = false;
  answer_.info.clear();
  channel_.reset_budget();
  append_line(channel_.outbox(), request);
  // On a shared core the bot may think before send() returns, so its time starts before the call
  // and its deadline after it.
  asked_at_ = Clock::now();
  channel_.send();
  resume();
  poller_.set_alarm(Clock::now() + allowance, deadline_);
}

Reply BotSession::await() {
  wait_for(answered_);
  if (answered_) return std::move(answer_);
  if (late_) {
    const auto ms = std::chrono::round<std::chrono::milliseconds>(allowance_).count();
    trouble_ = {Reason::timeout,
                explain_silence(fmt::format("`move id={}` within {} ms, grace included", id_, ms))};
  }
  return conclude();
}

void BotSession::end(const protocol::GameEnd& end) {
  append_line(channel_.outbox(), end);
  channel_.send();
}

void BotSession::say_goodbye() {
  channel_.outbox() += protocol::kQuit;
  channel_.send();
  channel_.close_input();
  resume();
}

void BotSession::await_exit(Clock::time_point deadline) {
  poller_.set_alarm(deadline, deadline_);
  while (!channel_.has_ended() && Clock::now() < deadline) poller_.wait();
}

void BotSession::suspend() {
  if (!std::exchange(suspended_, true)) channel_.child().suspend();
}

void BotSession::resume() {
  if (std::exchange(suspended_, false)) channel_.child().resume();
}

void BotSession::pin(const std::vector<int>& cores) { channel_.child().pin(cores); }

void BotSession::on_deadline() {
  channel_.read_what_waits();  // what is in the pipe when the arena looks is never late
  if ((ready_ && answered_) || trouble_) return;
  late_ = true;
  channel_.ignore_output();
}

void BotSession::wait_for(const bool& done) {
  while (!done && !trouble_ && !late_) poller_.wait();
  poller_.cancel_alarm(deadline_);
}

void BotSession::on_line(std::string_view text) {
  const protocol::Line line(text);
  const std::string_view word = line.word();
  if (word.empty()) return;
  if ((word != "move" && word != "info" && word != "ready") || !line.well_formed()) {
    stray_line_ = in_quotes(trim(text));
    channel_.keep(text);
    channel_.keep("\n");
  } else if (word == "move") {
    on_move(line, text);
  } else if (word == "info") {
    on_info(line);
  } else if (!std::exchange(ready_, true)) {
    stray_line_.clear();
  }
}

void BotSession::on_move(const protocol::Line& line, std::string_view text) {
  const auto id_text = line.find("id");
  if (!id_text) return reject_move(text, "it lacks the `id` of the request");
  const auto id = parse_number<std::uint64_t>(*id_text).value_or(0);
  if (id == 0 || id > id_) return reject_move(text, "that `id` was never sent");
  // A request that is stuck behind unread input has not been sent yet.
  if (id < id_ || answered_ || channel_.is_backed_up()) return;

  const auto hole_text = line.find("hole");
  if (!hole_text) return reject_move(text, "it lacks a `hole`");
  const auto hole = parse_number(*hole_text);
  if (!hole || !legal_.contains(*hole)) {
    return reject_move(text, fmt::format("the legal holes were {}{}", holes_text(legal_),
                                         hole == 0 ? "; holes count from 1" : ""));
  }
  answered_ = true;
  answer_.hole = *hole;
  // A late look at the pipe is the arena's doing.
  answer_.took = std::min(
      allowance_, std::chrono::duration_cast<std::chrono::microseconds>(Clock::now() - asked_at_));
  stray_line_.clear();
}

void BotSession::on_info(const protocol::Line& line) {
  const auto id = line.find("id");
  if (answered_ || (id && parse_number<std::uint64_t>(*id) != id_)) return;
  std::string& info = answer_.info;
  info.clear();
  line.for_each_field([&](std::string_view key, std::string_view value) {
    if (key == "id" || info.size() >= kLongestInfo) return;
    info.append(info.empty() ? "" : " ").append(key).append("=").append(value);
  });
  if (info.size() > kLongestInfo) info.resize(kLongestInfo);
}

void BotSession::reject_move(std::string_view text, const std::string& why) {
  trouble_ = {Reason::illegal, fmt::format("answered {}, but {}", in_quotes(trim(text)), why)};
  channel_.keep(text);
  channel_.keep("\n");
  channel_.ignore_output();
}

void BotSession::on_flood(std::string what) { trouble_ = {Reason::flood, std::move(what)}; }

void BotSession::on_closed() { trouble_ = {Reason::crash, "closed its standard output"}; }

std::string BotSession::explain_silence(const std::string& expected) const {
  std::string text = "did not say " + expected;
  if (channel_.is_backed_up()) text += "; it has stopped reading its input";
  if (!stray_line_.empty()) text += "; it printed " + stray_line_ + ", which is not a message";
  if (!channel_.unfinished_line().empty()) {
    text += "; it printed " + in_quotes(channel_.unfinished_line()) + " without a newline";
  }
  return text;
}

Fault BotSession::conclude() {
  const Ending ending = channel_.stop();
  Fault fault{trouble_->reason, trouble_->detail, channel_.tail()};
  if (const auto limit = broken_limit(ending.kind); limit && (has_left() || late_)) {
    fault.reason = *limit;
    fault.detail = ending.detail;
  } else if (has_left() && ending.kind != Ending::Kind::stopped) {
    fault.detail = ending.detail;
    if (ending.kind == Ending::Kind::exited) fault.exit_code = ending.code;
    if (ending.kind == Ending::Kind::signalled) fault.signal = ending.code;
  }
  return fault;
}

}  // namespace congkak::arena

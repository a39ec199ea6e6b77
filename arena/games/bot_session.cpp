#include "arena/games/bot_session.hpp"

#include <sched.h>

#include <algorithm>
#include <csignal>

#include <fmt/format.h>

#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

using TroubleKind = BotSession::Trouble::Kind;

constexpr std::size_t kLongestInfo = 1024;

Reason reason_for(TroubleKind kind) {
  switch (kind) {
    case TroubleKind::late: return Reason::timeout;
    case TroubleKind::closed: return Reason::crash;
    case TroubleKind::flood: return Reason::flood;
    default: return Reason::illegal;
  }
}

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

BotSession::BotSession(const Launch& launch, Poller& poller, Recorder* recorder)
    : poller_(poller),
      recorder_(recorder),
      options_(launch.options),
      channel_(launch, poller, *this, recorder),
      overtime_(channel_.child()),
      deadline_([this] { on_deadline(); }) {}

BotSession::~BotSession() { poller_.cancel_alarm(deadline_); }

bool BotSession::greet(std::chrono::milliseconds allowance) {
  channel_.outbox() += protocol::kGreeting;
  channel_.send();
  startup_allowance_ = allowance;
  sent_at_ = Clock::now();
  poller_.set_alarm(sent_at_ + allowance, deadline_);
  return wait();
}

void BotSession::begin(const protocol::GameStart& start) {
  overtime_.begin_game();
  if (options_.empty()) return append_line(channel_.outbox(), start);
  protocol::GameStart whole = start;
  whole.options.insert(options_.begin(), options_.end());
  append_line(channel_.outbox(), whole);
}

std::uint64_t BotSession::queue(protocol::Request request, std::chrono::microseconds allowance) {
  if (queued_++ == 0) requests_.clear();
  request.id = ++last_id_;
  on_clock_ = request.clocks.has_value();
  requests_.push_back({request.state.legal(request.seat), allowance});
  append_line(channel_.outbox(), request);
  return request.id;
}

void BotSession::queue_end(const protocol::GameEnd& end) { append_line(channel_.outbox(), end); }

void BotSession::send() {
  // On a shared core the bot may think before the write returns, so its time starts before the
  // call and its deadline after it.
  asked_at_ = Clock::now();
  if (queued_ > 0 && overtime_.begin_request(asked_at_, on_clock_)) asked_at_ = Clock::now();
  channel_.send();
  if (queued_ == 0) return;
  owed_ = std::exchange(queued_, 0);
  may_get_overtime_ = true;
  channel_.reset_budget(owed_);
  resume();
  sent_at_ = Clock::now();
  poller_.set_alarm(sent_at_ + most_urgent().allowance, deadline_);
}

bool BotSession::await_answers(bool may_yield) {
  // Only the poller reads standard error, so do not yield to a bot that writes there.
  if (channel_.take_error_flag()) yield_policy_.back_off();
  if (may_yield && yield_policy_.is_due()) yield_to_bot();
  return wait();
}

void BotSession::send_quit() {
  may_get_overtime_ = false;
  channel_.outbox() += protocol::kQuit;
  channel_.send();
  channel_.close_input();
  resume();
}

void BotSession::await_exit(Clock::time_point deadline) {
  poller_.set_alarm(deadline, deadline_);
  while (!channel_.has_ended() && Clock::now() < deadline) poller_.wait();
}

void BotSession::await_exit_with_overtime(std::chrono::milliseconds allowance) {
  const auto asked = Clock::now();
  overtime_.begin_request(asked, false);
  std::optional<Clock::time_point> deadline = asked + allowance;
  while (deadline) {
    await_exit(*deadline);
    deadline = channel_.has_ended() ? std::nullopt : overtime_.extend(asked, allowance);
  }
}

void BotSession::suspend() {
  if (!std::exchange(suspended_, true)) channel_.child().suspend();
}

void BotSession::resume() {
  if (std::exchange(suspended_, false)) channel_.child().resume();
}

void BotSession::pin(const std::vector<int>& cores) { channel_.child().pin(cores); }

void BotSession::skip_ids(int count) {
  for (; count > 0; --count) skipped_ids_.insert(++last_id_);
}

void BotSession::excuse() {
  trouble_.reset();
  channel_.listen_again();
}

bool BotSession::wait_longer(Clock::time_point deadline) {
  excuse();
  poller_.set_alarm(deadline, deadline_);
  return wait();
}

BotSession::Pending* BotSession::open_request(std::uint64_t id) {
  const std::uint64_t from_last = last_id_ - id;
  if (id > last_id_ || from_last >= requests_.size()) return nullptr;
  // A request that is stuck behind unread input has not been sent yet.
  if (from_last == 0 && channel_.is_backed_up()) return nullptr;
  Pending& request = requests_[requests_.size() - 1 - from_last];
  return request.answered ? nullptr : &request;
}

const BotSession::Pending& BotSession::most_urgent() const {
  return *std::ranges::min_element(requests_, {}, [](const Pending& request) {
    return std::pair(request.answered, request.allowance);
  });
}

void BotSession::on_deadline() {
  const auto looked_at = Clock::now();
  channel_.read_what_waits();  // an answer that is already in the pipe counts as on time
  if (!owes() || trouble_) return;
  const auto allowance = ready_ ? most_urgent().allowance : startup_allowance_;
  if (sent_at_ + allowance > looked_at) return poller_.set_alarm(sent_at_ + allowance, deadline_);
  if (const auto later = may_get_overtime_ ? overtime_.extend(sent_at_, allowance) : std::nullopt)
    return poller_.set_alarm(*later, deadline_);
  may_get_overtime_ = false;
  trouble_ = {TroubleKind::late, explain_silence()};
  channel_.ignore_output();
}

void BotSession::yield_to_bot() {
  channel_.try_to_read();  // the request woke the bot, which has often answered already
  if (owes() && !trouble_) {
    sched_yield();
    channel_.try_to_read();
  }
  yield_policy_.note(channel_.looked_at() - sent_at_);
}

bool BotSession::wait() {
  while (owes() && !trouble_) poller_.wait();
  poller_.cancel_alarm(deadline_);
  return !owes();
}

void BotSession::on_line(std::string_view text) {
  const protocol::Line line(text);
  const std::string_view word = line.word();
  if (word.empty() || (word == "move" && on_move(line, text))) return;
  if ((word != "info" && word != "ready") || !line.well_formed()) {
    stray_line_ = in_quotes(trim(text));
    if (recorder_ != nullptr) recorder_->on_ignored(text);
    channel_.keep(text);
    channel_.keep("\n");
  } else if (word == "info") {
    on_info(line);
  } else if (!std::exchange(ready_, true)) {
    batch_ = parse_number(line.find("batch").value_or("")).value_or(1);
    stray_line_.clear();
  }
}

bool BotSession::on_move(const protocol::Line& line, std::string_view text) {
  std::optional<std::string_view> id;
  std::optional<std::string_view> hole;
  const bool well_formed = line.for_each_field(
      [&](std::string_view key, std::string_view value) {
        if (key == "id" && !id) id = value;
        if (key == "hole" && !hole) hole = value;
      },
      "id=", "hole=");
  if (well_formed) take_move(id, hole, text);
  return well_formed;
}

void BotSession::take_move(std::optional<std::string_view> id_text,
                           std::optional<std::string_view> hole_text, std::string_view text) {
  if (!id_text) return reject_move(TroubleKind::wrong_id, text, "it lacks the `id` of the request");
  const auto id = parse_number<std::uint64_t>(*id_text).value_or(0);
  Pending* request = open_request(id);
  if (request == nullptr) {
    if (id == 0 || id > last_id_ || skipped_ids_.contains(id)) {
      return reject_move(TroubleKind::wrong_id, text, "that `id` was never sent");
    }
    if (recorder_ != nullptr) recorder_->on_ignored(text);
    return;
  }
  if (!hole_text) return reject_move(TroubleKind::wrong_hole, text, "it lacks a `hole`");
  const auto hole = parse_number(*hole_text);
  if (!hole || !request->legal.contains(*hole)) {
    return reject_move(TroubleKind::wrong_hole, text,
                       fmt::format("the legal holes were {}{}", holes_text(request->legal),
                                   hole == 0 ? "; holes count from 1" : ""));
  }
  request->answered = true;
  --owed_;
  request->answer.hole = *hole;
  const auto took =
      std::chrono::duration_cast<std::chrono::microseconds>(channel_.looked_at() - asked_at_);
  // Time beyond the allowance is overtime or the arena's delay, so the bot is not charged for it.
  if (took > request->allowance) overtime_.spend(took - request->allowance);
  request->answer.took = std::min(took, request->allowance) / std::ssize(requests_);
  stray_line_.clear();
}

void BotSession::on_info(const protocol::Line& line) {
  const auto id = line.find("id");
  if (!id && requests_.size() > 1) return;
  Pending* request = open_request(id ? parse_number<std::uint64_t>(*id).value_or(0) : last_id_);
  if (request == nullptr) return;
  std::string& info = request->answer.info;
  info.clear();
  line.for_each_field([&](std::string_view key, std::string_view value) {
    if (key == "id" || info.size() >= kLongestInfo) return;
    info.append(info.empty() ? "" : " ").append(key).append("=").append(value);
  });
  if (info.size() > kLongestInfo) info.resize(kLongestInfo);
}

void BotSession::reject_move(TroubleKind kind, std::string_view text, const std::string& why) {
  trouble_ = {kind, fmt::format("answered {}, but {}", in_quotes(trim(text)), why),
              std::string(text)};
  channel_.keep(text);
  channel_.keep("\n");
  channel_.ignore_output();
}

void BotSession::on_flood(std::string what) { trouble_ = {TroubleKind::flood, std::move(what)}; }

void BotSession::on_closed() { trouble_ = {TroubleKind::closed, "closed its standard output"}; }

std::string BotSession::explain_silence() const {
  std::string text = fmt::format("did not say `ready` within {} ms", startup_allowance_.count());
  if (ready_) {
    const Pending& missed = most_urgent();
    const auto id = last_id_ - static_cast<std::uint64_t>(&requests_.back() - &missed);
    const auto ms = std::chrono::round<std::chrono::milliseconds>(missed.allowance).count();
    text = fmt::format("did not say `move id={}` within {} ms, grace included", id, ms);
  }
  if (channel_.is_backed_up()) text += "; it has stopped reading its input";
  if (!stray_line_.empty()) text += "; it printed " + stray_line_ + ", which is not a message";
  if (!channel_.unfinished_line().empty()) {
    text += "; it printed " + in_quotes(channel_.unfinished_line()) + " without a newline";
  }
  return text;
}

Fault BotSession::stop_with_fault() {
  const CpuUse used = cpu_use();
  const Ending ending = channel_.stop();
  const bool closed = has_trouble(TroubleKind::closed);
  const bool silent = closed || has_trouble(TroubleKind::late);
  Fault fault{reason_for(trouble_->kind), trouble_->detail, channel_.tail()};
  fault.cpu_ms = std::chrono::round<std::chrono::milliseconds>(used.ran).count();
  fault.wait_ms = std::chrono::round<std::chrono::milliseconds>(used.waited).count();
  if (const auto limit = broken_limit(ending.kind); limit && silent) {
    fault.reason = *limit;
    fault.detail = ending.detail;
    return fault;
  }
  if (closed && ending.kind != Ending::Kind::stopped) {
    fault.detail = ending.detail;
    if (ending.kind == Ending::Kind::exited) fault.exit_code = ending.code;
    if (ending.kind == Ending::Kind::signalled) fault.signal = ending.code;
  }
  if (!ready_ && silent) fault.reason = Reason::startup;
  if (!ready_ && closed) fault.detail.insert(0, "before `ready`: ");
  if (has_trouble(TroubleKind::late) || fault.signal == SIGKILL) {
    fault.detail += fmt::format("; {}it got {} ms of CPU time, and waited {} ms for a core",
                                on_clock_ ? "in this game " : "", *fault.cpu_ms, *fault.wait_ms);
  }
  return fault;
}

}  // namespace congkak::arena

#include "arena/table/process_player.hpp"

#include <fmt/core.h>

#include "arena/sandbox/denial_hint.hpp"

namespace congkak::arena {

ProcessPlayer::ProcessPlayer(Contestant& contestant, Poller& poller, Options options)
    : contestant_(contestant), poller_(poller), options_(std::move(options)) {
  if (!options_.transcript.empty()) transcript_.emplace(options_.transcript);
}

std::optional<Fault> ProcessPlayer::prepare() {
  answers_ = 0;
  time_used_ = {};
  if (!session_ || session_->is_broken()) return start_process();
  may_have_left_ = true;
  if (!options_.freeze) session_->resume();
  return std::nullopt;
}

std::optional<Fault> ProcessPlayer::start_process() {
  session_.reset();
  may_have_left_ = false;
  remark("a new process");
  // It starts with all of the table's cores, since a runtime sizes its thread pools by them.
  Launch launch = contestant_.launch;
  launch.cores = cores_ = options_.cores;
  session_ = std::make_unique<BotSession>(launch, poller_, transcript_ ? &*transcript_ : nullptr);

  const std::chrono::milliseconds full(contestant_.time.startup_ms);
  const auto allowance = contestant_.startup.next(full);
  const auto started = Clock::now();
  if (auto fault = session_->greet(allowance)) {
    if (session_->was_late()) contestant_.startup.note_hang();
    if (session_->was_late() && allowance < full) {
      fault->detail +=
          fmt::format("; it had less time because it hung for the full {} ms before", full.count());
    }
    return after_fault(std::move(*fault));
  }
  contestant_.startup.note_ready(
      std::chrono::ceil<std::chrono::milliseconds>(Clock::now() - started));
  if (options_.freeze) session_->suspend();
  contestant_.check_unchanged();
  return std::nullopt;
}

void ProcessPlayer::begin(const protocol::GameStart& start) {
  start_ = start;
  session_->begin(start);
}

void ProcessPlayer::ask(const protocol::Request& request, std::chrono::microseconds allowance) {
  if (may_have_left_) {
    request_ = request;
    allowance_ = allowance;
  }
  session_->ask(request, allowance);
}

Reply ProcessPlayer::await() {
  Reply reply = session_->await();
  if (std::holds_alternative<Fault>(reply) && may_have_left_ && session_->has_left()) {
    if (auto fault = start_process()) return std::move(*fault);
    session_->begin(start_);
    session_->ask(request_, allowance_);
    reply = session_->await();
  }
  if (auto* fault = std::get_if<Fault>(&reply)) return after_fault(std::move(*fault));
  if (options_.freeze) session_->suspend();
  may_have_left_ = false;
  ++answers_;
  time_used_ += std::get<Answer>(reply).took;
  return reply;
}

void ProcessPlayer::end(const protocol::GameEnd& end) {
  if (session_) session_->end(end);
}

Fault ProcessPlayer::after_fault(Fault fault) {
  session_.reset();
  contestant_.check_unchanged();  // a half-written executable is not the bot's fault
  if (const std::string hint = denial_hint(fault.output); !hint.empty())
    fault.detail += ". " + hint;
  remark(fmt::format("fault ({}): {}", to_string(fault.reason), fault.detail));
  return fault;
}

std::optional<std::chrono::microseconds> ProcessPlayer::pace() const {
  if (answers_ == 0) return std::nullopt;
  return time_used_ / answers_;
}

void ProcessPlayer::remark(const std::string& text) {
  if (transcript_) transcript_->add(Transcript::Voice::remark, text);
}

void ProcessPlayer::park() {
  if (session_) session_->suspend();
}

void ProcessPlayer::keep_on(const std::vector<int>& cores) {
  if (!session_ || cores == cores_) return;
  session_->pin(cores);
  cores_ = cores;
}

void ProcessPlayer::say_goodbye() {
  if (session_) session_->say_goodbye();
}

void ProcessPlayer::await_exit(Clock::time_point deadline) {
  if (session_) session_->await_exit(deadline);
  session_.reset();
}

}  // namespace congkak::arena

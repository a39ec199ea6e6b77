#include "arena/games/process_player.hpp"

#include <fmt/format.h>

#include "arena/processes/machine_trouble.hpp"
#include "arena/processes/sandbox/denial_hint.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

/// Waking another core costs tens of microseconds each way. For a bot that thinks much longer
/// than that, the freedom to use any core is worth more.
constexpr std::chrono::microseconds kQuickAnswer{500};

/// A fault in a batch wastes all its games, so after this many a bot plays one game at a time.
constexpr int kMostBatchFaults = 3;

std::string batch_fault_warning(const std::string& bot, const Fault& fault) {
  std::string text = fmt::format(
      "{} had a fault in a batch ({}): {}. That is not scored: the batch's games are played again "
      "one at a time, and after {} such faults all of its games are",
      bot, to_string(fault.reason), fault.detail, kMostBatchFaults);
  if (trim(fault.output).empty()) return text;
  for (const auto line : split(trim(fault.output), "\n")) text.append("\n  | ").append(line);
  return text;
}

}  // namespace

ProcessPlayer::ProcessPlayer(Bot& bot, Poller& poller, Options options)
    : bot_(bot), poller_(poller), options_(std::move(options)) {
  if (!options_.transcript.empty())
    transcript_.emplace(options_.transcript, options_.most_transcript_bytes);
}

std::optional<Fault> ProcessPlayer::prepare() {
  if (failed_start_) return std::exchange(failed_start_, std::nullopt);
  if (!is_running()) return start_process();
  if (!options_.freeze) session_->resume();
  return std::nullopt;
}

std::optional<Fault> ProcessPlayer::start_process() {
  session_.reset();
  may_have_left_ = false;
  remark("a new process");
  // The process starts with all of the court's cores, since a runtime sizes its thread pools by
  // them.
  Launch launch = bot_.launch;
  launch.cores = cores_ = options_.cores;
  session_ =
      std::make_unique<BotSession>(launch, poller_, transcript_ ? transcript() : options_.recorder);

  const std::chrono::milliseconds full(bot_.time.startup_ms);
  const auto allowance = bot_.startup.next(full);
  const auto started = Clock::now();
  if (!session_->greet(allowance)) {
    Fault fault = session_->stop_with_fault();
    const bool hung = session_->has_trouble(BotSession::Trouble::Kind::late);
    if (hung) bot_.startup.note_hang();
    if (hung && allowance < full) {
      fault.detail +=
          fmt::format("; it had less time because it hung for the full {} ms before", full.count());
    }
    return after_fault(std::move(fault));
  }
  bot_.startup.note_ready(std::chrono::ceil<std::chrono::milliseconds>(Clock::now() - started));
  if (options_.freeze) session_->suspend();
  if (bot_.watch) bot_.watch->check_files();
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
  session_->queue(request, allowance);
  session_->send();
}

Reply ProcessPlayer::await_one() {
  // No yielding on a clock, which would be charged if the arena read the answer late, nor with a
  // transcript, which needs standard error in order with the answers.
  const bool may_yield = shares_core_ && cores_.size() == 1 && !options_.freeze &&
                         !bot_.time.on_clock() && !transcript_;
  if (!session_->await_answers(may_yield)) return session_->stop_with_fault();
  return session_->take_answer(0);
}

Reply ProcessPlayer::await() {
  Reply reply = await_one();
  if (std::holds_alternative<Fault>(reply) && may_have_left_ &&
      session_->has_trouble(BotSession::Trouble::Kind::closed)) {
    if (auto fault = start_process()) return std::move(*fault);
    session_->begin(start_);
    ask(request_, allowance_);
    reply = await_one();
  }
  if (auto* fault = std::get_if<Fault>(&reply)) return after_fault(std::move(*fault));
  if (options_.freeze) session_->suspend();
  may_have_left_ = false;
  ++answers_;
  time_used_ += std::get<Answer>(reply).took;
  return reply;
}

void ProcessPlayer::end(const protocol::GameEnd& end) {
  if (!session_) return;
  session_->queue_end(end);
  // Between quick games it saves a wake-up to send this with the next request.
  if (!shares_core_ || transcript_) session_->send();
  may_have_left_ = true;
}

void ProcessPlayer::flush() {
  if (session_) session_->send();
}

int ProcessPlayer::offered_batch() {
  failed_start_ = prepare();
  if (failed_start_ || bot_.batch_faults >= kMostBatchFaults) return 1;
  if (session_->batch() <= 1 && !bot_.warned_of_no_batch.exchange(true)) {
    bot_.warn(bot_.name +
              " does not offer batching (`ready batch=N`), so its games are played one at a time");
  }
  return session_->batch();
}

bool ProcessPlayer::answer_queue() {
  const auto asked = Clock::now();
  session_->send();
  if (!session_->await_answers(false)) {
    const Fault fault = after_fault(session_->stop_with_fault());
    if (bot_.batch_faults++ == 0) bot_.warn(batch_fault_warning(bot_.name, fault));
    return false;
  }
  if (options_.freeze) session_->suspend();
  may_have_left_ = true;  // it may exit before its next unbatched game
  ++answers_;
  time_used_ += std::chrono::duration_cast<std::chrono::microseconds>(Clock::now() - asked);
  return true;
}

Fault ProcessPlayer::after_fault(Fault fault) {
  const Ending ending = session_->channel().stop();
  session_.reset();
  rule_out_machine(bot_.launch, ending, fault.output, bot_.watch.get());
  const std::string hint = denial_hint(fault.output, bot_.launch);
  if (!hint.empty()) fault.detail += ". " + hint;
  remark(fmt::format("fault ({}): {}", to_string(fault.reason), fault.detail));
  return fault;
}

void ProcessPlayer::note_pace() {
  if (answers_ > 0) bot_.is_quick = time_used_ / answers_ < kQuickAnswer;
  answers_ = 0;
  time_used_ = {};
}

void ProcessPlayer::remark(const std::string& text) {
  if (transcript_) transcript_->add(Transcript::Speaker::remark, text);
}

void ProcessPlayer::park() {
  if (session_) session_->suspend();
}

void ProcessPlayer::keep_on(const std::vector<int>& cores, bool shares_core) {
  shares_core_ = shares_core;
  if (!session_ || cores == cores_) return;
  session_->pin(cores);
  cores_ = cores;
}

void ProcessPlayer::send_quit() {
  if (session_) session_->send_quit();
}

void ProcessPlayer::await_exit(Clock::time_point deadline) {
  if (session_) session_->await_exit(deadline);
  session_.reset();
}

std::vector<TranscriptGap> add_game_titles(std::array<ProcessPlayer*, 2> players,
                                           const GameKey& key, int table) {
  std::vector<TranscriptGap> gaps;
  const std::size_t south = key.seat_of_first() == Seat::south ? 0 : 1;
  for (ProcessPlayer* player : players) {
    if (player->transcript() == nullptr) continue;
    auto gap = player->transcript()->add_game_title(
        fmt::format("round {}, game {}: {} (south) against {} (north){}", key.round, key.number,
                    players[south]->bot().name, players[1 - south]->bot().name,
                    table == 0 ? "" : fmt::format(" at table {}", table)));
    if (gap) gaps.push_back(std::move(*gap));
  }
  return gaps;
}

}  // namespace congkak::arena

#include "arena/machines/worker/inbox.hpp"

#include <algorithm>
#include <fstream>

#include <fmt/format.h>

#include "arena/common/private_files.hpp"
#include "arena/common/stop.hpp"
#include "arena/games/trial_start.hpp"
#include "arena/machines/descriptors.hpp"
#include "arena/machines/game_report.hpp"
#include "arena/processes/leftovers.hpp"
#include "arena/processes/program/version.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

using namespace std::chrono_literals;

/// A pair that has waited for this long is sent back, since another worker may be idle.
constexpr auto kLongestWait = 1s;
/// When a job is cancelled or a machine shuts down, the bots may die before the worker does. So a
/// fault is reported only if the worker lives on, without a signal, for this long.
constexpr auto kDoubtOnFault = 1s;
constexpr std::int64_t kMostTranscriptOfAPair = 8 << 20;
constexpr const char* kLostFiles = "the worker's copy of the bots' files was removed or changed";

Program program_in(const std::string& folder, Program program) {
  const auto fill_in = [&](std::string& word) {
    for (std::size_t at = 0; (at = word.find(kBotFolderMark, at)) != std::string::npos;)
      word.replace(at, kBotFolderMark.size(), folder);
  };
  std::ranges::for_each(program.command, fill_in);
  std::ranges::for_each(program.grants, fill_in);
  for (auto& [name, value] : program.env) fill_in(value);
  fill_in(program.dir);
  return program;
}

std::vector<std::string> joined(std::vector<std::string> one,
                                const std::vector<std::string>& other) {
  one.insert(one.end(), other.begin(), other.end());
  return one;
}

class DoesNotStart : public Failure {
 public:
  DoesNotStart(const std::string& why, int index, bool is_tried)
      : Failure(why), bot(index), was_tried(is_tried) {}

  int bot;
  bool was_tried;
};

std::string last_line_of(std::string_view output) {
  output = trim(output);
  return std::string(output.substr(output.rfind('\n') + 1));
}

}  // namespace

Inbox::Inbox(message::OpenRun run, int cores, Shelf& shelf, Outbox& outbox,
             std::function<int()> times_signalled)
    : run_(std::move(run)),
      rules_(parse_rules(run_.rules)),
      shelf_(shelf),
      outbox_(outbox),
      sandbox_(run_.sandbox == SandboxMode::off ? SandboxMode::off : SandboxMode::automatic,
               run_.freeze, joined(shelf.secrets(), run_.secrets)),
      terms_{.court = {.batch = run_.batch,
                       .restart = run_.restart,
                       .freeze = run_.freeze,
                       .most_processes = reserve_descriptors(cores, kMostProcessesPerCourt),
                       .most_transcript_bytes = run_.most_transcript_bytes,
                       .times_signalled = std::move(times_signalled),
                       .waits_while_busy = false},
             .most_local_courts = cores,
             .keeps_pairs = true,
             .account = {.owner = std::to_string(run_.run)}} {
  if (run_.most_transcript_bytes > 0)
    terms_.court.transcripts = shelf.own_folder() / std::to_string(run_.run);
  const std::string weakness = weaker_sandbox(sandbox_.protections(), run_.protections);
  is_unfit_ = !weakness.empty();
  if (is_unfit_) outbox_.add(message::Unfit{weakness});
}

Inbox::~Inbox() {
  if (!terms_.court.transcripts.empty()) remove_tree(terms_.court.transcripts);
}

void Inbox::add(message::NewBot bot) {
  const std::lock_guard lock(mutex_);
  const int index = bot.index;
  guests_[index].must_start = bot.must_start;
  guests_[index].order = std::move(bot);
}

void Inbox::play_anyway(int bot) {
  const std::lock_guard lock(mutex_);
  if (guests_.contains(bot)) guests_.at(bot).must_start = false;
}

void Inbox::return_pair(std::deque<GameKey>& from) {
  std::vector<GameKey> pair;
  move_pair(from, pair);
  for (const GameKey& key : pair) games_.erase(key);
  outbox_.add(message::PairReturned{run_.run, pair.front()});
}

void Inbox::add(message::PlayPair pair) {
  std::unique_lock lock(mutex_);
  const bool was_empty = waiting_.empty();
  for (message::GameOrder& order : pair.games) {
    GameSetup setup{.key = order.key,
                    .rules = rules_,
                    .goal = run_.goal,
                    .adjudicate = run_.adjudicate,
                    .opening = parse_step_line(rules_, order.opening),
                    .seeds = order.seeds,
                    .options = std::move(order.options)};
    for (const Seat seat : kSeats) setup.time[seat] = guests_.at(order.key.bot_at(seat)).order.time;
    games_[order.key] = {std::move(setup), Clock::now()};
    waiting_.push_back(order.key);
  }
  lock.unlock();
  if (was_empty) announce_games();
}

bool Inbox::send_due() {
  const auto now = Clock::now();
  const std::lock_guard lock(mutex_);
  if (has_lost_files_) throw Failure(kLostFiles);
  while (!waiting_.empty() && now - games_.at(waiting_.front()).arrived > kLongestWait)
    return_pair(waiting_);
  for (; !doubtful_.empty() && doubtful_.front().due <= now; doubtful_.pop_front()) {
    Doubtful& one = doubtful_.front();
    if (one.times_signalled == terms_.court.times_signalled()) {
      outbox_.add(std::move(one.pair));
    } else {
      outbox_.add(message::PairReturned{run_.run, one.pair.games.front().key});
    }
  }
  return !games_.empty() || !doubtful_.empty();
}

std::vector<GameKey> Inbox::take(std::size_t most, const std::optional<GameKey>& like) {
  const std::lock_guard lock(mutex_);
  std::vector<GameKey> keys;
  if (is_unfit_ || waiting_.empty()) return keys;
  const GameKey wanted = like.value_or(waiting_.front());
  while (keys.size() < most && !waiting_.empty() && are_one_pairing(wanted, waiting_.front()))
    move_pair(waiting_, keys);
  return keys;
}

bool Inbox::has_games() {
  const std::lock_guard lock(mutex_);
  return !is_unfit_ && !waiting_.empty();
}

Contestant& Inbox::bot(int index) {
  std::unique_lock all(mutex_);
  Guest& guest = guests_.at(index);
  all.unlock();
  const std::lock_guard one(guest.mutex);
  if (guest.failed_start && guest.must_start) std::rethrow_exception(guest.failed_start);
  if (!guest.is_ready) make_ready(guest);
  return guest.contestant;
}

void Inbox::make_ready(Guest& guest) {
  throw_if_stopped(stop_.get_token());
  const message::NewBot& order = guest.order;
  const std::string folder = shelf_.fetch(order.program, stop_.get_token());
  const Program program = program_in(folder, order.program.program);
  create_private_folder(program.dir);
  const auto stamp = [folder, &order, dir = program.dir] {
    return stamp_of_copy(folder, order.program.files, dir);
  };
  guest.has_lost_files = [stamp, first = stamp()] { return stamp() != first; };
  const auto require_files = [&guest] {
    if (guest.has_lost_files()) throw Failure(kLostFiles);
  };

  Bot& bot = guest.contestant.bot;
  LocatedProgram located;
  try {
    located = locate(program);
    bot.launch = sandbox_.admit(located, order.limits);
  } catch (const InputError& error) {
    require_files();
    throw DoesNotStart(error.what(), order.index, false);
  }
  bot.name = order.name;
  bot.time = order.time;
  bot.watch = std::make_shared<BotWatch>(order.name, located, require_files, change_stamp(located));
  bot.warn = [this](std::string warning) { warn(std::move(warning)); };

  // One start that succeeds shows that this machine has what the bot needs.
  for (int tries = 1; guest.must_start; ++tries) {
    const auto fault = try_start_in_time(bot.launch, bot.time, stop_.get_token());
    if (!fault) break;
    require_files();
    if (tries < 3) continue;
    const std::string said = last_line_of(fault->output);
    guest.failed_start = std::make_exception_ptr(DoesNotStart(
        said.empty() ? fault->detail : fault->detail + ": " + said, order.index, true));
    std::rethrow_exception(guest.failed_start);
  }
  guest.is_ready = true;
}

GameSetup Inbox::begin_game(const GameKey& key) {
  const std::lock_guard lock(mutex_);
  return games_.at(key).setup;
}

message::TranscriptPart Inbox::transcript_part(const GameKey& key, const TranscriptGap& gap) {
  const std::string name = fs::path(gap.path).filename();
  const bool is_first =
      name.substr(0, name.rfind(".table-")) == as_file_name(guests_.at(key.first).order.name);
  std::int64_t& sent = sent_of_transcript_[gap.path];
  const std::int64_t start =
      std::exchange(sent, static_cast<std::int64_t>(fs::file_size(gap.path)));
  std::string lines(static_cast<std::size_t>(std::min(sent - start, kMostTranscriptOfAPair)), '\0');
  std::ifstream(gap.path).seekg(start).read(lines.data(), std::ssize(lines));
  if (std::ssize(lines) < sent - start)
    lines += "\n# The rest of this pair is too long to be sent.\n";
  // For a pair's second game there are no new lines: its gap is in those of the first.
  std::int64_t& last_start = start_of_last_part_[gap.path];
  if (!lines.empty()) last_start = start;
  return {is_first ? key.first : key.second, std::move(lines), gap.offset - last_start};
}

void Inbox::finish_games(std::vector<GameRecord> games) {
  // In a batch, the second game of a pair may end first.
  std::ranges::sort(games, {}, [](const GameRecord& game) { return game.outcome.key; });
  message::PairPlayed played{run_.run};
  bool has_fault = false;
  const std::lock_guard lock(mutex_);
  for (GameRecord& game : games) {
    games_.erase(game.outcome.key);
    has_fault = has_fault || is_fault(game.outcome.reason);
    const std::vector<TranscriptGap> gaps = std::move(game.transcript_gaps);
    message::GameReport& report = played.games.emplace_back(report_of(std::move(game)));
    for (const TranscriptGap& gap : gaps)
      report.transcripts.push_back(transcript_part(report.key, gap));
  }
  if (!has_fault) return outbox_.add(std::move(played));
  doubtful_.push_back(
      {std::move(played), Clock::now() + kDoubtOnFault, terms_.court.times_signalled()});
}

void Inbox::give_back(const std::vector<GameKey>& keys) {
  std::unique_lock lock(mutex_);
  waiting_.insert(waiting_.begin(), keys.begin(), keys.end());
  if (failed_.erase({keys.front().first, keys.front().second}) > 0) {
    while (!waiting_.empty() && are_one_pairing(waiting_.front(), keys.front()))
      return_pair(waiting_);
  }
  lock.unlock();
  announce_games();
}

void Inbox::warn(std::string warning) {
  outbox_.add(message::Warning{run_.run, std::move(warning)});
}

void Inbox::fail(std::exception_ptr error, const GameKey& game) {
  message::CannotPlay report{run_.run, game};
  try {
    std::rethrow_exception(std::move(error));
  } catch (const DoesNotStart& failure) {
    report = {run_.run, game, failure.what(), failure.bot, failure.was_tried};
  } catch (const std::exception& failure) {
    report.reason = failure.what();
  }
  const std::lock_guard lock(mutex_);
  const auto has_lost_files = [this](int bot) {
    return guests_.contains(bot) && guests_.at(bot).is_ready && guests_.at(bot).has_lost_files();
  };
  has_lost_files_ = has_lost_files_ || shelf_.is_gone() || has_lost_files(game.first) ||
                    has_lost_files(game.second);
  failed_.emplace(game.first, game.second);
  if (!has_lost_files_) outbox_.add(std::move(report));
}

}  // namespace congkak::arena

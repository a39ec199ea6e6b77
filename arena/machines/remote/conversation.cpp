#include "arena/machines/remote/conversation.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/unicode.hpp"
#include "arena/games/transcript.hpp"
#include "arena/machines/game_report.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

/// So that the arena's memory stays small, whatever the pace.
constexpr double kMostPairsAhead = 5000;

/// Appends one pair's lines to the files of its bots. All workers' games of a bot go into one file.
class PairTranscripts {
 public:
  explicit PairTranscripts(PooledRun& run) : run_(run) {}

  void add(const message::TranscriptPart& part, GameRecord& game) {
    const CourtOptions& options = run_.terms.court;
    const GameKey& key = game.outcome.key;
    if (options.transcripts.empty() || (part.bot != key.first && part.bot != key.second)) return;
    const std::string path = fmt::format("{}/{}.workers.log", options.transcripts,
                                         as_file_name(run_.feed.bot(part.bot).bot.name));
    std::optional<std::int64_t>& start = starts_[path];
    if (!part.lines.empty())
      start = Transcript(path, options.most_transcript_bytes).add_part(printable_lines(part.lines));
    if (start && part.gap >= 0 && part.gap < INT32_MAX)
      game.transcript_gaps.push_back({path, *start + part.gap});
  }

 private:
  PooledRun& run_;
  std::map<std::string, std::optional<std::int64_t>> starts_;
};

/// An error in `work` is the run's, such as a bot's file that is gone, and not the worker's.
template <typename Work>
void stop_run_on_error(PooledRun& run, const Work& work) {
  try {
    work();
  } catch (const Interrupted&) {
    run.drop();
  } catch (...) {
    run.feed.fail(std::current_exception(), {});
    run.drop();
  }
}

}  // namespace

Conversation::Conversation(WorkerLink& link, std::string machine, int cores, Dispatcher& dispatcher,
                           RefusalsByRun& refusals)
    : link_(link),
      machine_(std::move(machine)),
      cores_(cores),
      dispatcher_(dispatcher),
      refusals_(refusals) {}

Conversation::~Conversation() {
  for (auto& [number, remote] : runs_) {
    while (!remote.pairs.empty()) give_back(remote, remote.pairs.begin()->first);
  }
}

void Conversation::step(const Doorbell& doorbell) {
  using namespace std::chrono_literals;
  doorbell.wait(0ms);
  send_pairs();
  for (auto remote = runs_.begin(); remote != runs_.end();) {
    const auto one = remote++;
    if (one->second.run->is_over()) close(one);
  }
  const bool sends_files = !files_.empty() && !link_.has_unsent();
  if (sends_files) {
    const Message part = files_.front().next();
    link_.send(part);
    if (std::holds_alternative<message::FilesSent>(part)) files_.pop_front();
  }
  for (Message& arrived : link_.receive(sends_files ? 0ms : 1s, doorbell.fd())) {
    std::visit(
        [this](auto& fields) {
          if constexpr (requires { this->on(fields); }) {
            this->on(fields);
          } else if constexpr (requires { this->on(runs_.begin(), fields); }) {
            if (const auto remote = runs_.find(fields.run); remote != runs_.end())
              this->on(remote, fields);
          } else {
            throw Failure("it sent a message that only the arena may send");
          }
        },
        arrived);
  }
}

/// A pair for each core, and as many more as it plays while a record comes here and a new pair gets
/// there. So slow pairs never wait on one worker while another is idle.
std::size_t Conversation::most_pairs_out(int batch) const {
  const double seconds_ahead = 2 * std::chrono::duration<double>(link_.delay()).count() + 0.1;
  const double ahead =
      std::min(cores_ * seconds_ahead / std::max(seconds_a_pair_, 1e-6), kMostPairsAhead);
  return static_cast<std::size_t>(cores_ * batch) + static_cast<std::size_t>(ahead);
}

void Conversation::send_pairs() {
  for (bool has_sent = true; std::exchange(has_sent, false);) {
    for (const auto& run : dispatcher_.runs_in_turn()) {
      const std::size_t most = most_pairs_out(run->terms.court.batch);
      if (pairs_out_ >= most) return;

      // The next run's turn comes after a tenth of a second's worth.
      const auto pairs = std::clamp<std::size_t>(
          static_cast<std::size_t>(0.1 / std::max(seconds_a_pair_, 1e-3)), 1, most - pairs_out_);
      const std::vector<GameKey> keys = take_from(*run, pairs);
      if (keys.empty()) continue;
      send_games(run, keys);
      has_sent = true;
      break;
    }
  }
}

std::vector<GameKey> Conversation::take_from(PooledRun& run, std::size_t pairs) {
  blocked_.erase(run.id);
  const auto found = refusals_.find(run.id);
  if (found == refusals_.end() || found->second.is_empty()) return run.take(2 * pairs);
  Refusals& refusals = found->second;
  const Refusals::Review review = refusals.review(run.feed);
  for (const std::string& reason : review.reasons) dispatcher_.log.note_trouble(machine_, reason);
  for (const auto& [number, remote] : runs_) {
    for (const int bot : remote.run.get() == &run ? review.broken_bots : std::vector<int>())
      link_.send(message::PlayAnyway{number, bot});
  }
  std::vector<GameKey> keys =
      run.take_wanted([&](const GameKey& game) { return !refusals.refuses(game); });
  if (std::string reason = refusals.final_reason();
      keys.empty() && !reason.empty() && !run.has_games_in_play() && run.feed.has_games())
    blocked_[run.id] = machine_ + ": " + reason;
  return keys;
}

void Conversation::hold_back_its_pairings() {
  for (const auto& [number, remote] : runs_) {
    for (const auto& [first, games] : remote.pairs) refusals_[remote.run->id].add_failure(first);
  }
}

void Conversation::send_games(const std::shared_ptr<PooledRun>& run,
                              const std::vector<GameKey>& keys) {
  std::deque<GameKey> unsent(keys.begin(), keys.end());
  std::vector<GameKey> pair;
  stop_run_on_error(*run, [&] {
    for (; !unsent.empty(); pair.clear()) {
      move_pair(unsent, pair);
      std::vector<GameSetup> games;
      message::PlayPair order;
      for (const GameKey& key : pair) {
        const GameSetup& game = games.emplace_back(run->feed.begin_game(key));
        order.games.push_back({key, to_string(game.opening), game.seeds, game.options});
      }
      const auto remote = open(run, games.front());
      for (const int bot : {pair.front().first, pair.front().second}) introduce(remote, bot);
      order.run = remote->first;
      link_.send(order);
      remote->second.pairs.emplace(pair.front(), std::move(games));
      ++pairs_out_;
    }
  });
  pair.insert(pair.end(), unsent.begin(), unsent.end());
  run->give_back(pair);
}

Conversation::Runs::iterator Conversation::open(const std::shared_ptr<PooledRun>& run,
                                                const GameSetup& game) {
  const auto known = std::ranges::find(runs_, run, [](const auto& one) { return one.second.run; });
  if (known != runs_.end()) return known;
  const RunTerms& terms = run->terms;
  link_.send(message::OpenRun{
      ++last_run_, to_string(game.rules), game.goal, game.adjudicate, terms.sandbox,
      terms.protections, terms.secrets, terms.court.batch, terms.court.restart, terms.court.freeze,
      terms.court.transcripts.empty() ? 0 : terms.court.most_transcript_bytes});
  return runs_.emplace(last_run_, RemoteRun{run}).first;
}

void Conversation::introduce(Runs::iterator remote, int index) {
  if (remote->second.bots.contains(index)) return;
  Contestant& contestant = remote->second.run->feed.bot(index);
  const auto& files = remote->second.bots.emplace(index, packed(contestant)).first->second;
  const Bot& bot = contestant.bot;

  link_.send(message::NewBot{remote->first, index, bot.name, bot.time, bot.launch.limits,
                             files->portable, contestant.starts_here.load().value_or(true)});
}

void Conversation::give_back(RemoteRun& remote, const GameKey& first) {
  const auto pair = remote.pairs.extract(first);
  if (!pair) return;
  --pairs_out_;
  std::vector<GameKey> keys;
  for (const GameSetup& game : pair.mapped()) keys.push_back(game.key);
  remote.run->give_back(keys);
}

void Conversation::close(Runs::iterator remote) {
  auto& pairs = remote->second.pairs;
  while (!pairs.empty()) give_back(remote->second, pairs.rbegin()->first);
  link_.send(message::CloseRun{remote->first});
  runs_.erase(remote);
}

void Conversation::on(message::WantFiles& want) {
  for (const auto& [number, remote] : runs_) {
    for (const auto& [index, bot] : remote.bots) {
      if (bot->portable.hash != want.hash) continue;
      files_.emplace_back(bot);
      return;
    }
  }
  link_.send(message::FilesSent{want.hash});  // The run that wanted them is closed.
}

void Conversation::on(Runs::iterator remote, message::PairPlayed& played) {
  auto& [run, bots, pairs] = remote->second;
  const auto pair = played.games.empty() ? pairs.end() : pairs.find(played.games.front().key);
  if (pair == pairs.end() || pair->second.size() != played.games.size())
    throw Failure("it sent games that it was not asked for");
  std::vector<GameRecord> games;
  PairTranscripts transcripts(*run);
  std::chrono::duration<double> took{};
  for (std::size_t i = 0; i < played.games.size(); ++i) {
    const auto parts = std::move(played.games[i].transcripts);
    GameRecord& game =
        games.emplace_back(replay_report(pair->second[i], std::move(played.games[i])));
    game.machine = machine_;
    took += game.took;
    for (const auto& part : parts) stop_run_on_error(*run, [&] { transcripts.add(part, game); });
  }
  if (refusals_.contains(run->id)) refusals_.at(run->id).note_success(pair->first);
  pairs.erase(pair);
  --pairs_out_;
  // It falls at once, since too few pairs leave cores idle, while too many are only sent back.
  seconds_a_pair_ = std::min(2 * took.count(), (7 * seconds_a_pair_ + took.count()) / 8);
  has_delivered_ = true;
  run->finish(std::move(games));
}

void Conversation::on(Runs::iterator remote, message::PairReturned& returned) {
  seconds_a_pair_ = std::max(seconds_a_pair_, 1.0);
  give_back(remote->second, returned.key);
}

void Conversation::on(Runs::iterator remote, message::CannotPlay& failure) {
  PooledRun& run = *remote->second.run;
  const std::string reason = printable(failure.reason);
  if (!failure.bot || !remote->second.bots.contains(*failure.bot)) {
    refusals_[run.id].add_failure(failure.game, reason);
    return dispatcher_.log.note_trouble(machine_, reason);
  }
  const std::string& name = run.feed.bot(*failure.bot).bot.name;
  refusals_[run.id].add_bot(
      *failure.bot,
      fmt::format("left out of the games of {}, which does not start there: {}", in_quotes(name),
                  reason),
      failure.was_tried);
}

void Conversation::on(Runs::iterator remote, message::Warning& warning) {
  remote->second.run->feed.warn(machine_ + ": " + warning.text);
}

}  // namespace congkak::arena

#include "bots/kit/bot.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <vector>

#include "engine/rules/text.hpp"

namespace congkak::kit {
namespace {

bool write_all(std::string_view text) {
  while (!text.empty()) {
    const auto written = ::write(STDOUT_FILENO, text.data(), text.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) text.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

class Session {
 public:
  Session(Bot& bot, std::string_view name, int batch)
      : bot_(bot), name_(name), tables_(static_cast<std::size_t>(std::max(batch, 1)) + 1) {}

  /// Returns false for `quit`.
  bool handle(const protocol::Line& line) {
    if (line.word() == "go") {
      Table& table = table_at(protocol::parse_table(line));
      questions_.push_back({protocol::parse_go(line, table.game), &table, {}});
    } else if (line.word() == "game") {
      answer();  // pending requests may refer to the table that this game replaces
      const auto game = protocol::parse_game(line);
      table_at(game.table) = {game, Random(game.seed)};
    } else if (line.word() == "congkak") {
      reply_.append("ready name=").append(name_);
      if (tables_.size() > 2) reply_.append(" batch=").append(std::to_string(tables_.size() - 1));
      reply_ += '\n';
    }
    return line.word() != "quit";
  }

  /// Answers all pending requests, in one write. Returns false if the arena is gone.
  bool reply() {
    answer();
    const bool delivered = write_all(reply_);
    reply_.clear();
    return delivered;
  }

 private:
  Table& table_at(int number) {
    if (number < 0 || number >= std::ssize(tables_))
      throw ParseError("more tables than were offered");
    return tables_[static_cast<std::size_t>(number)];
  }

  void answer() {
    if (questions_.empty()) return;
    bot_.choose_all(questions_);
    for (const Question& question : questions_) {
      protocol::append_answer(reply_, question.request.id, question.choice.hole,
                              question.choice.info);
    }
    questions_.clear();
  }

  Bot& bot_;
  std::string name_;
  std::vector<Table> tables_;  ///< The first is for games without a `table`.
  std::vector<Question> questions_;
  std::string reply_;
};

void serve(Session& session) {
  std::vector<char> input(std::size_t{1} << 16);
  std::size_t buffered = 0;
  for (bool running = true; running;) {
    if (buffered == input.size()) input.resize(2 * buffered);
    const auto count = ::read(STDIN_FILENO, input.data() + buffered, input.size() - buffered);
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) return;
    std::string_view rest(input.data(), buffered + static_cast<std::size_t>(count));
    for (auto end = rest.find('\n'); running && end != std::string_view::npos;
         end = rest.find('\n')) {
      running = session.handle(protocol::Line(rest.substr(0, end)));
      rest.remove_prefix(end + 1);
    }
    if (rest.data() != input.data()) std::ranges::copy(rest, input.begin());
    buffered = rest.size();
    running = session.reply() && running;
  }
}

}  // namespace

void Bot::choose_all(std::span<Question> questions) {
  for (Question& question : questions) question.choice = choose(question.request, *question.table);
}

int run(Bot& bot, std::string_view name, int batch) {
  Session session(bot, name, batch);
  try {
    serve(session);
    return 0;
  } catch (const ParseError& error) {
    std::fprintf(stderr, "%s: %s\n", std::string(name).c_str(), error.what());
    return 2;
  }
}

std::chrono::microseconds thinking_time(const protocol::Request& request) {
  using std::chrono::microseconds;
  using std::chrono::milliseconds;
  const microseconds allowed = milliseconds(request.ms);
  // Leave a margin for pipe latency and a busy machine.
  const microseconds safe = allowed * 4 / 5;
  if (!request.clocks) return safe;
  const int rounds_left = std::max(1, request.state.rules.rounds - request.state.round + 1);
  constexpr int kChoicesPerRound = 20;
  const microseconds increment = milliseconds(request.clocks->increment_ms);
  return std::min(safe / 2, allowed / (kChoicesPerRound * rounds_left) + increment * 4 / 5);
}

}  // namespace congkak::kit

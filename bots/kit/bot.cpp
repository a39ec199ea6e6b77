#include "bots/kit/bot.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>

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
  Session(Bot& bot, std::string_view name) : bot_(bot), name_(name) {}

  /// Returns false when the session is over.
  bool handle(const protocol::Line& line) {
    reply_.clear();
    if (line.word() == "go") {
      answer(protocol::parse_go(line, table_.game));
    } else if (line.word() == "game") {
      const auto game = protocol::parse_game(line);
      table_ = {game, Random(game.seed)};
    } else if (line.word() == "congkak") {
      reply_.append("ready name=").append(name_).append("\n");
    }
    return line.word() != "quit" && write_all(reply_);
  }

 private:
  void answer(const protocol::Request& request) {
    const Choice choice = bot_.choose(request, table_);
    const std::string id = std::to_string(request.id);
    if (!choice.info.empty()) {
      reply_.append("info id=").append(id).append(" ").append(choice.info).append("\n");
    }
    reply_.append("move id=").append(id).append(" hole=").append(std::to_string(choice.hole));
    reply_ += '\n';
  }

  Bot& bot_;
  std::string name_;
  Table table_;
  std::string reply_;
};

void serve(Session& session) {
  std::string input;
  std::array<char, 16384> chunk{};
  while (true) {
    const auto count = ::read(STDIN_FILENO, chunk.data(), chunk.size());
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) return;
    input.append(chunk.data(), static_cast<std::size_t>(count));
    std::string_view rest = input;
    for (auto end = rest.find('\n'); end != std::string_view::npos; end = rest.find('\n')) {
      if (!session.handle(protocol::Line(rest.substr(0, end)))) return;
      rest.remove_prefix(end + 1);
    }
    input.erase(0, input.size() - rest.size());
  }
}

}  // namespace

int run(Bot& bot, std::string_view name) {
  Session session(bot, name);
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
  // The rest is for the pipes and for a busy machine.
  const microseconds safe = allowed * 4 / 5;
  if (!request.clocks) return safe;
  const int rounds_left = std::max(1, request.state.rules.rounds - request.state.round + 1);
  constexpr int kChoicesPerRound = 20;
  const microseconds increment = milliseconds(request.clocks->increment_ms);
  return std::min(safe / 2, allowed / (kChoicesPerRound * rounds_left) + increment * 4 / 5);
}

}  // namespace congkak::kit

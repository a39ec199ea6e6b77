#include "arena/cli/play/prompt.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <utility>

#include <fmt/format.h>

#include "arena/cli/console.hpp"
#include "arena/common/errors.hpp"
#include "arena/common/stop.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

constexpr std::size_t kLongestTypedLine = 4096;

std::string_view capture_in_words(Capture capture) {
  if (capture == Capture::opposite) return "it stays, and the seeds in the facing hole go home";
  return capture == Capture::always ? "it goes home, with any seeds in the facing hole"
                                    : "if the facing hole has seeds, it goes home with them";
}

std::string_view end_in_words(RoundEnd end) {
  if (end == RoundEnd::board_empty)
    return "A player with an empty row passes. Play ends when no hole holds a seed.";
  return end == RoundEnd::side_empty
             ? "Play ends as soon as one row is empty. The other row goes to its owner's home."
             : "Play ends when the player to choose has no seeds. The other takes what is left.";
}

std::string how_to_play(const Rules& rules) {
  std::string text = fmt::format(
      R"(Choose one of your holes by its number. Its seeds are sown clockwise, one in each hole and in
your home, which is at the end of your row. Where the last one falls decides what comes next:
  in your home             you choose again
  in a hole with seeds     {}
  in an empty own hole     {}; your turn ends
  in their empty hole      your turn ends
)",
      rules.relay ? "they are all lifted and sown on" : "your turn ends",
      capture_in_words(rules.capture));
  if (rules.lap)
    text += "You can capture only if you have sown into your own home since your last choice.\n";
  text += rules.opening == Opening::simultaneous ? "Both players start at once." : "South begins.";
  text += fmt::format(" The fuller home wins.\n{}\n", end_in_words(rules.end));
  if (rules.rounds > 1) {
    text += fmt::format(
        "There are up to {} rounds, and the last decides. Each is set up from the homes.\n",
        rules.rounds);
  }
  return text + "'undo' takes back your last choice, and 'quit' leaves the game.\n";
}

}  // namespace

HumanChoice Prompt::ask(const State& state, Seat seat) {
  std::string legal;
  for (const int hole : state.legal(seat))
    legal += fmt::format("{}{}", legal.empty() ? "" : " ", hole);
  while (true) {
    print(fmt::format("Your hole ({}): ", legal));
    flush_output();
    const auto line = read_line();
    if (!line || ::isatty(STDIN_FILENO) == 0) print(std::string(trim(line.value_or(""))) + "\n");
    const std::string word = lowercase(trim(line.value_or("quit")));
    if (word == "quit" || word == "q" || word == "exit" || word == "resign") return {};
    if (word == "undo" || word == "u") return {HumanChoice::Kind::undo};
    const auto hole = parse_number(word.substr(word.starts_with(to_string(seat).front()) ? 1 : 0));
    if (hole && state.legal(seat).contains(*hole)) return {HumanChoice::Kind::hole, *hole};
    if (word == "help" || word == "h" || word == "?") {
      print(how_to_play(state.rules));
    } else if (hole && *hole >= 1 && *hole <= state.rules.holes) {
      print(fmt::format("Your hole {} is empty.\n", *hole));
    } else if (!word.empty()) {
      print(in_quotes(word) + " is not one of your holes; type its number, help, undo or quit.\n");
    }
  }
}

std::optional<std::string> Prompt::read_line() {
  while (typed_.find('\n') == std::string::npos) {
    throw_if_stopped(stop_);
    if (typed_.size() > kLongestTypedLine) throw InputError("standard input is not lines of text");
    pollfd input{STDIN_FILENO, POLLIN, 0};
    if (::poll(&input, 1, 200) <= 0) continue;
    std::array<char, 256> chunk{};
    const auto count = ::read(STDIN_FILENO, chunk.data(), chunk.size());
    if (count <= 0) return typed_.empty() ? std::nullopt : std::optional(std::exchange(typed_, ""));
    typed_.append(chunk.data(), static_cast<std::size_t>(count));
  }
  std::string line = typed_.substr(0, typed_.find('\n'));
  typed_.erase(0, line.size() + 1);
  return line;
}

}  // namespace congkak::arena

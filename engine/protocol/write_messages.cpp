#include <array>
#include <charconv>
#include <concepts>
#include <cstring>

#include "engine/protocol/messages.hpp"
#include "engine/rules/notation.hpp"

namespace congkak::protocol {
namespace {

/// A number from 0 to 255 and a comma.
struct Item {
  std::array<char, 4> text{};
  std::uint32_t size = 0;
};
constexpr auto kItems = [] {
  std::array<Item, 256> items;
  for (int number = 0; number < 256; ++number) {
    auto& [text, size] = items[number];
    for (int unit = 100; unit > 0; unit /= 10) {
      if (number >= unit || unit == 1) text[size++] = static_cast<char>('0' + number / unit % 10);
    }
    text[size++] = ',';
  }
  return items;
}();

/// The longest line but `game` and `end` is under 400 bytes.
using LineBytes = std::array<char, 512>;

/// A line under construction. The buffer is separate, so that the pointers can stay in registers.
class LineWriter {
 public:
  explicit LineWriter(LineBytes& bytes) : first_(bytes.data()), end_(first_) {}

  LineWriter& operator<<(std::string_view text) {
    std::memcpy(end_, text.data(), text.size());
    end_ += text.size();
    return *this;
  }
  LineWriter& operator<<(std::integral auto number) {
    constexpr int kLongestNumber = 20;
    end_ = std::to_chars(end_, end_ + kLongestNumber, number).ptr;
    return *this;
  }
  /// Appends `number` and a comma if `wanted`. Branch-free: its length is hard to predict.
  void add_item(int number, bool wanted = true) {
    const Item item = kItems[number];
    std::memcpy(end_, item.text.data(), item.text.size());
    end_ += item.size * static_cast<unsigned>(wanted);
  }
  void drop_last_comma() { --end_; }
  std::string_view text() const { return {first_, end_}; }

 private:
  char* first_;
  char* end_;
};

std::string table_field(int table) { return table == 0 ? "" : " table=" + std::to_string(table); }

void write_row(LineWriter& line, const State& state, Seat seat) {
  const std::span row(&state.cells[state.cell_of(seat, 1)], state.rules.holes);
  for (const int seeds : row) line.add_item(seeds);
  line.drop_last_comma();
}

void write_legal(LineWriter& line, const State& state, Seat seat) {
  const std::span row(&state.cells[state.cell_of(seat, 1)], state.rules.holes);
  int hole = 0;
  for (const int seeds : row) line.add_item(++hole, seeds > 0);
  line.drop_last_comma();
}

void write_hand(LineWriter& line, const State& state, Seat me) {
  const Hand& hand = state.hand;
  line << " hand=" << int{hand.seeds} << " next=";
  if (hand.next == state.home_cell(opponent(me))) {
    line << "home";
  } else {
    line << (state.owner_of(hand.next) == me ? "m" : "t") << state.hole_of(hand.next);
  }
  if (state.rules.lap) line << " lapped=" << (hand.lapped ? "yes" : "no");
}

void write_round(LineWriter& line, const State& state, Seat me) {
  line << " round=" << int{state.round};
  if (state.burnt.south + state.burnt.north == 0) return;
  line << " burnt=";
  for (int hole = 1; hole <= state.burnt[me]; ++hole) line << "m" << hole << ",";
  for (int hole = 1; hole <= state.burnt[opponent(me)]; ++hole) line << "t" << hole << ",";
  line.drop_last_comma();
}

}  // namespace

void append_line(std::string& out, const GameStart& start) {
  out.append("game")
      .append(table_field(start.table))
      .append(" seat=")
      .append(to_string(start.seat));
  out.append(" seed=").append(std::to_string(start.seed));
  out.append(" goal=").append(to_string(start.goal));
  for (const auto key : kRuleKeys) {
    // Bots that know only the other rules must get the same line for the games that they know.
    if (key == "relay" && start.rules.relay) continue;
    out.append(" ").append(key).append("=").append(rule_value(start.rules, key));
  }
  for (const auto& [name, value] : start.options) {
    out.append(" ").append(kOptionPrefix).append(name).append("=").append(value);
  }
  out += '\n';
}

[[gnu::flatten]] void append_line(std::string& out, const Request& request) {
  const State& state = request.state;
  const Seat me = request.seat;
  LineBytes bytes;
  LineWriter line(bytes);
  line << "go id=" << request.id;
  if (request.table != 0) line << " table=" << request.table;
  line << " phase=" << to_string(state.phase()) << " mine=";
  write_row(line, state, me);
  line << " theirs=";
  write_row(line, state, opponent(me));
  line << " homes=";
  for (const Seat seat : {me, opponent(me)}) line.add_item(state.home(seat));
  line.drop_last_comma();
  line << " legal=";
  write_legal(line, state, me);
  if (state.phase() == Phase::race) write_hand(line, state, me);
  line << " ms=" << request.ms;
  if (const auto& clocks = request.clocks) {
    line << " clock=" << clocks->mine_ms << "," << clocks->theirs_ms
         << " inc=" << clocks->increment_ms;
  }
  if (request.nodes) line << " nodes=" << *request.nodes;
  if (state.round > 1) write_round(line, state, me);
  if (request.batch != 0) line << " batch=" << request.batch;
  line << "\n";
  out += line.text();
}

void append_line(std::string& out, const GameEnd& end) {
  out.append("end")
      .append(table_field(end.table))
      .append(" result=")
      .append(end.result)
      .append(" reason=")
      .append(end.reason);
  out.append(" homes=").append(std::to_string(end.my_home));
  out.append(",").append(std::to_string(end.their_home));
  if (!end.position.empty()) out.append(" position=").append(end.position);
  out.append(" moves=").append(to_string(end.moves, ',')).append("\n");
}

void append_answer(std::string& out, std::uint64_t id, int hole, std::string_view info) {
  if (!info.empty())
    out.append("info id=").append(std::to_string(id)).append(" ").append(info).append("\n");
  LineBytes bytes;
  LineWriter line(bytes);
  line << "move id=" << id << " hole=" << hole << "\n";
  out += line.text();
}

}  // namespace congkak::protocol

#include <array>
#include <charconv>
#include <concepts>
#include <cstring>

#include "engine/protocol/messages.hpp"
#include "engine/rules/notation.hpp"

namespace congkak::protocol {
namespace {

/// A `go` or `move` line under construction. The longest one is under 400 bytes.
class LineWriter {
 public:
  LineWriter& operator<<(std::string_view text) {
    std::memcpy(bytes_.data() + size_, text.data(), text.size());
    size_ += text.size();
    return *this;
  }
  LineWriter& operator<<(std::integral auto number) {
    const auto written =
        std::to_chars(bytes_.data() + size_, bytes_.data() + bytes_.size(), number);
    size_ = static_cast<std::size_t>(written.ptr - bytes_.data());
    return *this;
  }
  /// A number from 0 to 255 and a comma, without the branch on its length that is hard to predict.
  void add_item(int number) {
    char* out = bytes_.data() + size_;
    out[0] = static_cast<char>('0' + number / 100);
    out += number >= 100 ? 1 : 0;
    out[0] = static_cast<char>('0' + number / 10 % 10);
    out += number >= 10 ? 1 : 0;
    out[0] = static_cast<char>('0' + number % 10);
    out[1] = ',';
    size_ = static_cast<std::size_t>(out + 2 - bytes_.data());
  }
  void drop_last_comma() { --size_; }
  std::string_view text() const { return {bytes_.data(), size_}; }

 private:
  std::array<char, 512> bytes_;
  std::size_t size_ = 0;
};

std::string table_field(int table) { return table == 0 ? "" : " table=" + std::to_string(table); }

void write_row(LineWriter& line, const State& state, Seat seat) {
  for (int hole = 1; hole <= state.rules.holes; ++hole) line.add_item(state.seeds(seat, hole));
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
    out.append(" ").append(key).append("=").append(rule_value(start.rules, key));
  }
  out += '\n';
}

void append_line(std::string& out, const Request& request) {
  const State& state = request.state;
  const Seat me = request.seat;
  LineWriter line;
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
  for (const int hole : state.legal(me)) line.add_item(hole);
  line.drop_last_comma();
  if (state.phase() == Phase::race) write_hand(line, state, me);
  line << " ms=" << request.ms;
  if (const auto& clocks = request.clocks) {
    line << " clock=" << clocks->mine_ms << "," << clocks->theirs_ms
         << " inc=" << clocks->increment_ms;
  }
  if (request.nodes) line << " nodes=" << *request.nodes;
  if (state.round > 1) write_round(line, state, me);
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
  out.append(" moves=").append(to_string(end.moves, ',')).append("\n");
}

void append_answer(std::string& out, std::uint64_t id, int hole, std::string_view info) {
  if (!info.empty())
    out.append("info id=").append(std::to_string(id)).append(" ").append(info).append("\n");
  LineWriter line;
  line << "move id=" << id << " hole=" << hole << "\n";
  out += line.text();
}

}  // namespace congkak::protocol

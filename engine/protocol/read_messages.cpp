#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "engine/protocol/messages.hpp"
#include "engine/rules/text.hpp"

namespace congkak::protocol {
namespace {

[[noreturn, gnu::noinline]] void reject_field(std::string_view key, std::string_view value) {
  throw ParseError("bad or missing field " + std::string(key) + ": " + in_quotes(value));
}

template <typename T>
T number_field(std::string_view key, std::string_view value) {
  const auto number = parse_number<T>(value);
  if (!number) reject_field(key, value);
  return *number;
}

std::string_view take_item(std::string_view& list) {
  const std::size_t comma = std::min(list.find(','), list.size());
  const std::string_view item = list.substr(0, comma);
  list.remove_prefix(std::min(comma + 1, list.size()));
  return item;
}

/// Reads exactly `counts.size()` numbers from 0 to 255. These lists are most of a request, and for
/// such short numbers a plain loop is faster than std::from_chars.
void read_counts(std::string_view key, std::string_view list, std::span<std::uint8_t> counts) {
  const auto digit_of = [](char letter) { return static_cast<unsigned>(letter - '0'); };
  std::string_view::const_iterator letter = list.begin();
  for (std::uint8_t& count : counts) {
    if (letter == list.end() || digit_of(*letter) > 9) reject_field(key, list);
    unsigned number = digit_of(*letter++);
    for (; letter != list.end() && *letter != ','; ++letter) {
      number = 10 * number + digit_of(*letter);
      if (digit_of(*letter) > 9 || number > 255) reject_field(key, list);
    }
    count = static_cast<std::uint8_t>(number);
    if (letter != list.end()) ++letter;
  }
  if (letter != list.end() || list.ends_with(',')) reject_field(key, list);
}

/// Builds a Request from the fields of `go`, whatever their order.
class GoReader {
 public:
  explicit GoReader(const GameStart& game)
      : me_(game.seat),
        them_(opponent(game.seat)),
        request_{.seat = me_, .state = State(game.rules)} {
    request_.state.turn = turn_of(me_);
  }

  void read(std::string_view key, std::string_view value) {
    State& state = request_.state;
    if (key == "id") {
      request_.id = number_field<std::uint64_t>(key, value);
      has_id_ = true;
    } else if (key == "table") {
      request_.table = number_field<int>(key, value);
    } else if (key == "phase") {
      if (value == "blind") state.turn = Turn::both;
    } else if (key == "mine" || key == "theirs") {
      read_row(key == "mine" ? me_ : them_, key, value);
    } else if (key == "homes") {
      std::array<std::uint8_t, 2> homes{};
      read_counts(key, value, homes);
      state.cells[state.home_cell(me_)] = homes[0];
      state.cells[state.home_cell(them_)] = homes[1];
    } else if (key == "ms") {
      request_.ms = number_field<std::int64_t>(key, value);
    } else if (key == "hand") {
      state.hand.seeds = number_field<std::uint8_t>(key, value);
    } else if (key == "next") {
      state.hand.next = static_cast<std::uint8_t>(read_cell(key, value));
    } else if (key == "lapped") {
      state.hand.lapped = value == "yes";
    } else if (key == "clock") {
      clocks().mine_ms = number_field<std::int64_t>(key, take_item(value));
      clocks().theirs_ms = number_field<std::int64_t>(key, value);
    } else if (key == "inc") {
      clocks().increment_ms = number_field<std::int64_t>(key, value);
    } else if (key == "nodes") {
      request_.nodes = number_field<std::uint64_t>(key, value);
    } else if (key == "round") {
      state.round = number_field<std::uint8_t>(key, value);
    } else if (key == "burnt") {
      while (!value.empty()) burn(read_cell(key, take_item(value)));
    } else if (key == "batch") {
      request_.batch = number_field<int>(key, value);
    }
  }

  Request finish() const {
    if (!has_id_) reject_field("id", "");
    if (!has_row_[me_]) reject_field("mine", "");
    if (!has_row_[them_]) reject_field("theirs", "");
    if (!can_be_played(request_.state)) throw ParseError("go describes an impossible board");
    return request_;
  }

 private:
  Clocks& clocks() {
    if (!request_.clocks) request_.clocks = Clocks{};
    return *request_.clocks;
  }

  void read_row(Seat seat, std::string_view key, std::string_view list) {
    State& state = request_.state;
    read_counts(key, list, std::span(&state.cells[state.cell_of(seat, 1)], state.rules.holes));
    has_row_[seat] = true;
  }

  int read_cell(std::string_view key, std::string_view name) const {
    const State& state = request_.state;
    if (name == "home") return state.home_cell(them_);
    if (!name.starts_with('m') && !name.starts_with('t')) reject_field(key, name);
    const int hole = number_field<int>(key, name.substr(1));
    if (hole < 1 || hole > state.rules.holes) reject_field(key, name);
    return state.cell_of(name.front() == 'm' ? me_ : them_, hole);
  }

  void burn(int cell) {
    State& state = request_.state;
    std::uint8_t& burnt = state.burnt[state.owner_of(cell)];
    burnt = std::max(burnt, static_cast<std::uint8_t>(state.hole_of(cell)));
  }

  bool can_be_played(const State& state) const {
    for (const Seat seat : kSeats) {
      if (state.burnt[seat] >= state.rules.holes) return false;
      for (int hole = 1; hole <= state.burnt[seat]; ++hole) {
        const bool sown_next = state.hand.seeds > 0 && state.hand.next == state.cell_of(seat, hole);
        if (state.seeds(seat, hole) > 0 || sown_next) return false;
      }
      if (state.to_choose(seat) && state.legal(seat).empty()) return false;
    }
    return state.total_seeds() <= 255 && (state.turn != Turn::both || state.hand.seeds == 0);
  }

  Seat me_;
  Seat them_;
  Request request_;
  bool has_id_ = false;
  PerSeat<bool> has_row_;
};

}  // namespace

double GameStart::option(const std::string& name, double usual) const {
  const auto found = options.find(name);
  if (found == options.end()) return usual;
  const std::string& text = found->second;
  char* end = nullptr;
  // Not std::from_chars, which some libraries that build bots still lack for doubles.
  const double number = std::strtod(text.c_str(), &end);
  if (text.empty() || *end != '\0' || !std::isfinite(number))
    throw ParseError("the option " + name + " must be a number, not " + in_quotes(text));
  return number;
}

int parse_table(const Line& line) {
  // Fast path: most lines have no `table` field, and a line without a 'b' cannot have one.
  if (line.fields().find('b') == std::string_view::npos) return 0;
  return number_field<int>("table", line.find("table").value_or("0"));
}

GameStart parse_game(const Line& line) {
  GameStart start;
  line.for_each_field([&](std::string_view key, std::string_view value) {
    if (key == "seat") {
      if (value != "south" && value != "north") reject_field(key, value);
      start.seat = value == "south" ? Seat::south : Seat::north;
    } else if (key == "seed") {
      start.seed = number_field<std::uint32_t>(key, value);
    } else if (key == "table") {
      start.table = number_field<int>(key, value);
    } else if (key == "goal") {
      start.goal = value == "seeds" ? Goal::seeds : Goal::win;
    } else if (key.starts_with(kOptionPrefix)) {
      start.options.emplace(key.substr(kOptionPrefix.size()), value);
    } else if (std::ranges::count(kRuleKeys, key) > 0) {
      set_rule(start.rules, key, value);
    }
  });
  return start;
}

[[gnu::flatten]] Request parse_go(const Line& line, const GameStart& game) {
  GoReader reader(game);
  line.for_each_field(
      [&](std::string_view key, std::string_view value) { reader.read(key, value); },
      "id=", "table=", "phase=", "mine=", "theirs=", "homes=", "legal=", "ms=");
  return reader.finish();
}

}  // namespace congkak::protocol

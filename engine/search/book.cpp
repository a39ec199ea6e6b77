#include "engine/search/book.hpp"

#include <array>
#include <cmath>
#include <cstdio>
#include <optional>

#include "engine/rules/notation.hpp"
#include "engine/rules/text.hpp"

namespace congkak::search {
namespace {

constexpr std::string_view kRulesWord = "rules ";
constexpr std::string_view kStart = "start";

State seen_from_south(const State& state, Seat seat) {
  return seat == Seat::south ? state : mirrored(state);
}

std::string decimal(double number) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.6g", number);
  return text.data();
}

double parse_between(std::string_view text, double least, std::string_view what) {
  const auto number = parse_number<double>(text);
  if (!number || !(*number >= least && *number <= 1)) {
    throw ParseError(in_quotes(text) + " is not " + std::string(what) + " from " + decimal(least) +
                     " to 1");
  }
  return *number;
}

Mix parse_mix(std::string_view text, HoleSet legal) {
  Mix holes{};
  double sum = 0;
  for (const auto word : split(text, " \t")) {
    if (word.empty()) continue;
    const auto parts = split(word, ":");
    const auto hole = parse_number(parts.front());
    if (parts.size() != 2 || !hole || !legal.contains(*hole)) {
      throw ParseError(in_quotes(word) + " is not a legal hole with its probability, as in 3:0.5");
    }
    const double share = parse_between(parts.back(), 0, "a probability");
    holes[*hole - 1] += share;
    sum += share;
  }
  if (std::abs(sum - 1) > 1e-3) {
    throw ParseError("the probabilities add up to " + decimal(sum) + ", not 1");
  }
  for (double& share : holes) share /= sum;
  return holes;
}

Book::Entry parse_entry(std::string_view line, const Rules& rules) {
  const auto fields = split(line, "|");
  if (fields.size() != 4 || (fields[1] != "south" && fields[1] != "north")) {
    throw ParseError("an entry is steps, seat, value and holes, as in: 1+3 | south | 1 | 3:1");
  }
  Book::Entry entry{.seat = fields[1] == "south" ? Seat::south : Seat::north};
  if (fields[0] != kStart) entry.steps = parse_steps(fields[0]);
  const State state = replay(State(rules), entry.steps).state;
  if (!state.to_choose(entry.seat)) {
    throw ParseError(std::string(fields[1]) + " does not choose after these steps");
  }
  const double value = parse_between(fields[2], -1, "a value");
  entry.plan = {parse_mix(fields[3], state.legal(entry.seat)), {value, value}};
  return entry;
}

Rules parse_heading(std::string_view line) {
  if (!line.starts_with(kRulesWord)) throw ParseError("a book begins as in: rules standard");
  const Rules rules = parse_rules(line.substr(kRulesWord.size()));
  if (rules.rounds != 1) throw ParseError("a book is for rules with rounds=1");
  return rules;
}

}  // namespace

Book Book::parse(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  std::optional<Book> book;
  int number = 0;
  for (const auto line : split(text, "\n")) {
    ++number;
    if (line.empty() || line.starts_with('#')) continue;
    try {
      if (book) {
        book->add(parse_entry(line, book->rules()));
      } else {
        book.emplace(parse_heading(line));
      }
    } catch (const ParseError& error) {
      throw ParseError("line " + std::to_string(number) + ": " + error.what());
    }
  }
  if (!book) throw ParseError("it is empty; `congkak book` writes a book");
  return *book;
}

std::string Book::text() const {
  std::string text =
      "# An opening book for congkak-bot-solver, written by `congkak book`.\n"
      "# steps | who chooses | the value for that player | hole:probability ...\n";
  text.append(kRulesWord).append(to_string(rules_)).append("\n");
  for (const auto& [steps, seat, plan] : entries_) {
    text.append(steps.empty() ? std::string(kStart) : to_string(steps));
    text.append(" | ").append(to_string(seat)).append(" | ").append(decimal(plan.value.lower));
    text.append(" |");
    for (int hole = 1; hole <= rules_.holes; ++hole) {
      if (plan.holes[hole - 1] == 0) continue;
      text.append(" ")
          .append(std::to_string(hole))
          .append(":")
          .append(decimal(plan.holes[hole - 1]));
    }
    text += '\n';
  }
  return text;
}

const Plan* Book::find(const State& state, Seat seat) const {
  const auto found = index_.find(seen_from_south(state, seat));
  return found == index_.end() ? nullptr : &entries_[found->second].plan;
}

void Book::add(const Entry& entry) {
  const State state = replay(State(rules_), entry.steps).state;
  index_[seen_from_south(state, entry.seat)] = entries_.size();
  entries_.push_back(entry);
}

}  // namespace congkak::search

#include "engine/rules/perft.hpp"

#include <chrono>

#include <fmt/format.h>

#include "arena/cli/common_options.hpp"
#include "arena/cli/console.hpp"

namespace congkak::arena {
namespace {

int run_perft(const Arguments& arguments) {
  const OutputFormat format = output_format(arguments);
  const int depth = static_cast<int>(arguments.integer("DEPTH", 0, 1000).value());
  const State state = position_from(arguments).state;

  const auto start = std::chrono::steady_clock::now();
  std::uint64_t count = depth == 0 ? 1 : 0;
  std::vector<Row> split;
  for_each_step(state, [&](Step step) {
    if (depth == 0) return;
    State next = state;
    next.play(step);
    const std::uint64_t below = perft(next, depth - 1);
    split.push_back({to_string(step), below});
    count += below;
  });
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;

  Value::Object total{{"depth", depth}, {"count", count}, {"seconds", rounded(took.count(), 6)}};
  const Sheet by_step = sheet_of({{"step"}, {"count"}}, split);
  if (!arguments.has("--split")) {
    print_record(total, format);
  } else if (format == OutputFormat::json) {
    total.push_back({"split", to_value(by_step)});
    print_record(total, format);
  } else {
    print_sheet(by_step, format);
    if (format == OutputFormat::table)
      print(fmt::format("\n{} in {:.3f} s\n", count, took.count()));
  }
  return 0;
}

}  // namespace

Command perft_command() {
  return {.name = "perft",
          .topic = Topic::engine,
          .summary = "Count the sequences of exactly DEPTH steps, to test a move generator",
          .parameters = Parameters{{"DEPTH", "", "The number of steps; passes do not count"},
                                   {"--split", "", "Give the count below each first step"}} +
                        position_options() + format_option(),
          .run = run_perft};
}

}  // namespace congkak::arena

#include "arena/cli/common_options.hpp"
#include "arena/cli/console.hpp"
#include "arena/reports/output/board_picture.hpp"

namespace congkak::arena {
namespace {

int run_board(const Arguments& arguments) {
  const OutputFormat format = output_format(arguments);
  const State state = position_from(arguments).state;
  if (format != OutputFormat::table) {
    print_record(board_fields(state), format);
    return 0;
  }
  print(draw_board(state));
  print("Position: " + to_full_position(state) + "\n");
  return 0;
}

}  // namespace

Command board_command() {
  return {.name = "board",
          .topic = Topic::engine,
          .summary = "Draw the board after some steps",
          .parameters = position_options() + format_option(),
          .footer = "Example: congkak board --moves \"1+3 s3\"",
          .run = run_board};
}

}  // namespace congkak::arena

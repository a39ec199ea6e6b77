// The input is lines of the protocol, from either side.

#include "engine/protocol/messages.hpp"
#include "tests/fuzz/targets/fuzz.hpp"

void congkak::fuzz::try_input(std::string_view input) {
  using namespace protocol;
  GameStart game;
  for (const auto text : split(input, "\n")) {
    const Line line(text);
    const bool well_formed = line.well_formed();
    line.for_each_field([&](std::string_view key, std::string_view /*value*/) {
      require(!well_formed || line.find(key), "each field can be found");
    });
    std::string written;
    if (line.word() == "game") {
      game = parse_game(line);
      append_line(written, game);
      require(parse_game(Line(written)) == game, "a game reads back as written");
    } else if (line.word() == "go") {
      const Request request = parse_go(line, game);
      append_line(written, request);
      require(parse_go(Line(written), game).state.cells == request.state.cells,
              "a board reads back as written");
      play_on(request.state);
    }
  }
}

// Chooses any legal hole.

#include "bots/kit/bot.hpp"

namespace {

using namespace congkak;

class RandomBot : public kit::Bot {
  kit::Choice choose(const protocol::Request& request, kit::Table& table) override {
    return {table.random.hole(request.state.legal(request.seat))};
  }
};

}  // namespace

int main() {
  RandomBot bot;
  return kit::run(bot, "random", protocol::kMostTables);
}

#include "arena/cli/commands/all_commands.hpp"

int main(int argc, char** argv) {
  return congkak::arena::dispatch(congkak::arena::all_commands(), {argv + 1, argv + argc});
}

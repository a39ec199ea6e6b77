// `intruder ACT` does one act, prints "done" or why not, and waits for the end of its input.
// `intruder ACT play` is a bot that does the act before its first move, and exits if it is denied.

#include <unistd.h>

#include <cstdio>
#include <iostream>

#include "tests/sandbox/intruder/acts.hpp"

namespace {

std::string field_of(const std::string& line, const std::string& key) {
  const auto from = line.find(" " + key + "=") + key.size() + 2;
  return line.substr(from, line.find_first_of(" ,", from) - from);
}

int play(const std::string& name, bool (*act)(), bool is_excess) {
  for (std::string line; std::getline(std::cin, line);) {
    if (line.starts_with("congkak")) std::cout << "ready\n" << std::flush;
    if (!line.starts_with("go ")) continue;
    if (!act()) {
      std::perror(name.c_str());
      return 1;
    }
    // Limits are polled, so a game must not be over first.
    if (is_excess) ::sleep(120);
    std::cout << "move id=" << field_of(line, "id") << " hole=" << field_of(line, "legal") << '\n'
              << std::flush;
  }
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  using namespace congkak::intruder;
  Acts acts = trespasses();
  acts.merge(excesses());
  const auto act = acts.find(argc > 1 ? argv[1] : "");
  if (act == acts.end()) return 2;
  if (argc > 2) return play(act->first, act->second, excesses().contains(act->first));
  if (act->second()) {
    std::cout << "done\n" << std::flush;
  } else {
    std::printf("denied: errno %d\n", errno);
    std::fflush(stdout);
  }
  for (std::string line; std::getline(std::cin, line);) continue;
  return 0;
}

// A bot that plays a legal hole chosen by the game's seed, and misbehaves as its arguments say.
//
// Each argument is WHEN:ACTION or WHEN:ACTION=VALUE, carried out in order; others are ignored.
// WHEN is a message (`congkak`, `game`, `go`, `end`, `quit`), a message and its count in this
// process (`go3`), `batched-go` for one with a table, or `moved`, just after each answer. In a
// VALUE, {id}, {hole} and {ms} are filled in, as are {n} newline, {r} return, {e} escape, {bom},
// and {bad}, a byte that is not UTF-8.
//
//   exit=STATUS  kill=SIGNAL  hang  sleep=MS  sleep-share=PERCENT  close=FD  fork  allocate=MB
//   spin=MS      use that much CPU time
//   threads=N    start threads that spin for a second
//   children=MS  for that long, wait for a core behind children whose CPU time is never counted
//   say=TEXT     print to standard output, and go on
//   reply=TEXT   the same, instead of the usual reply
//   pieces=TEXT  the same, a byte at a time
//   shout=TEXT   print to standard error
//   noise=BYTES  chatter=BYTES  long-line=BYTES  to standard error, standard output, or as one line
//   backlog=BYTES  exit if more than that of its standard error is unread
//   drip         print an `info` every 20 ms instead of answering
//   once         skip the remaining arguments unless this creates the file $ONCE
//
// With $HEARD, all that it reads is added to that file. Every action is bounded.

#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <map>
#include <string>
#include <thread>
#include <vector>

#include "engine/protocol/line.hpp"
#include "engine/rules/random.hpp"
#include "engine/rules/text.hpp"

namespace {

using namespace congkak;

constexpr int kForeverMs = 300'000;

void put(int fd, std::string_view text) {
  while (!text.empty()) {
    const auto written = ::write(fd, text.data(), text.size());
    if (written < 0) _exit(98);
    text.remove_prefix(static_cast<std::size_t>(written));
  }
}

void sleep_ms(int ms) {
  timespec left{ms / 1000, ms % 1000 * 1'000'000L};
  while (nanosleep(&left, &left) != 0) {
  }
}

void spin_ms(int ms, clockid_t clock = CLOCK_THREAD_CPUTIME_ID) {
  const auto now_ms = [&] {
    timespec time{};
    clock_gettime(clock, &time);
    return time.tv_sec * 1000 + time.tv_nsec / 1'000'000;
  };
  for (const auto until = now_ms() + ms; now_ms() < until;) continue;
}

void wait_behind_children(int ms) {
  std::signal(SIGCHLD, SIG_IGN);  // the kernel then reaps them, and forgets their time
  for (int round = 0; round < ms / 20; ++round) {
    for (int child = 0; child < 4; ++child) {
      if (fork() != 0) continue;
      spin_ms(5);
      _exit(0);
    }
    spin_ms(20, CLOCK_MONOTONIC);
  }
}

void put_lines(int fd, int bytes) {
  const std::string line = std::string(999, 'x') + '\n';
  for (; bytes > 0; bytes -= 1000) put(fd, line);
}

int unread_errors() {
  int bytes = 0;
  ::ioctl(2, FIONREAD, &bytes);
  return bytes;
}

bool is_first_time() {
  const char* path = std::getenv("ONCE");
  return path != nullptr && ::open(path, O_CREAT | O_EXCL, 0666) >= 0;
}

class ScriptedBot {
 public:
  explicit ScriptedBot(std::vector<std::string> script) : script_(std::move(script)) {}

  void hear(const std::string& text) {
    if (const char* path = std::getenv("HEARD")) {
      const int file = ::open(path, O_WRONLY | O_CREAT | O_APPEND, 0666);
      put(file, text + '\n');
      ::close(file);
    }
    const protocol::Line line(text);
    const std::string word(line.word());
    if (word == "game")
      random_ = Random(parse_number<std::uint64_t>(*line.find("seed")).value_or(0));
    if (word == "go") {
      const auto legal = split(*line.find("legal"), ",");
      fill_["{hole}"] = legal[random_.below(static_cast<int>(legal.size()))];
      fill_["{id}"] = *line.find("id");
      fill_["{ms}"] = *line.find("ms");
    }
    replied_ = false;
    act_on(word);
    if (line.find("table")) act_on("batched-" + word);
    if (word == "congkak" && !replied_) put(1, "ready name=scripted\n");
    if (word == "go" && !replied_) put(1, filled("move id={id} hole={hole}\n"));
    if (word == "go") act_on("moved");
    if (word == "quit") _exit(0);
  }

 private:
  void act_on(const std::string& when) {
    const std::string counted = when + std::to_string(++counts_[when]);
    for (const std::string& order : script_) {
      const auto colon = order.find(':');
      if (order.substr(0, colon) != when && order.substr(0, colon) != counted) continue;
      const auto equals = std::min(order.find('='), order.size());
      const std::string action = order.substr(colon + 1, equals - colon - 1);
      if (action == "once" && !is_first_time()) return;
      const std::string value = filled(order.substr(std::min(equals + 1, order.size())));
      act(action, parse_number(value).value_or(0));
      speak(action, value);
    }
  }

  void act(const std::string& action, int number) {
    if (action == "exit") _exit(number);
    if (action == "kill") {
      std::signal(number, SIG_DFL);  // a sanitizer would turn it into an exit
      ::kill(getpid(), number);
    }
    if (action == "hang") sleep_ms(kForeverMs);
    if (action == "sleep") sleep_ms(number);
    if (action == "sleep-share") sleep_ms(std::stoi(fill_["{ms}"]) * number / 100);
    if (action == "spin") spin_ms(number);
    if (action == "children") wait_behind_children(number);
    for (int i = 0; action == "threads" && i < number; ++i)
      std::thread([] { spin_ms(1000, CLOCK_MONOTONIC); }).detach();
    if (action == "close") ::close(number);
    if (action == "fork" && fork() == 0) {
      sleep_ms(kForeverMs);
      _exit(0);
    }
    for (int i = 0; action == "allocate" && i < number; ++i) hoard_.emplace_back(1 << 20, 'x');
    if (action == "noise") put_lines(2, number);
    if (action == "backlog" && unread_errors() > number) _exit(97);
    if (action == "chatter") put_lines(1, number);
    if (action == "long-line") put(1, std::string(static_cast<std::size_t>(number), 'x') + '\n');
    for (int ms = 0; action == "drip" && ms < kForeverMs; ms += 20) {
      put(1, filled("info id={id} depth=1\n"));
      sleep_ms(20);
    }
  }

  void speak(const std::string& action, const std::string& text) {
    if (action == "say" || action == "reply") put(1, text);
    if (action == "shout") put(2, text);
    for (std::size_t i = 0; action == "pieces" && i < text.size(); ++i) {
      put(1, text.substr(i, 1));
      sleep_ms(1);
    }
    replied_ |= action == "reply" || action == "pieces";
  }

  std::string filled(std::string text) const {
    for (const auto& [mark, value] : fill_) {
      for (auto at = text.find(mark); at != std::string::npos; at = text.find(mark)) {
        text.replace(at, mark.size(), value);
      }
    }
    return text;
  }

  std::vector<std::string> script_;
  std::map<std::string, int> counts_;
  std::map<std::string, std::string> fill_{
      {"{n}", "\n"}, {"{r}", "\r"}, {"{e}", "\x1b"}, {"{bom}", "\xEF\xBB\xBF"}, {"{bad}", "\xFF"}};
  Random random_;
  bool replied_ = false;
  std::vector<std::string> hoard_;
};

}  // namespace

int main(int argc, char** argv) {
  ScriptedBot bot({argv + 1, argv + argc});
  for (std::string line; std::getline(std::cin, line);) bot.hear(line);
  _exit(0);
}

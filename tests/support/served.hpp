#pragma once

#include <csignal>
#include <string>

#include <gmock/gmock.h>

#include "tests/support/arena.hpp"
#include "tests/support/http_client.hpp"

namespace congkak::test {

/// A real `congkak serve`, or `congkak host`, on a free port of loopback.
class Served : public HttpClient {
 public:
  explicit Served(const Arena& arena, std::vector<std::string> options = {},
                  const std::string& command = "serve") {
    options.insert(options.begin(), {command, "--port", "0"});
    process_ = arena.start(options);
    EXPECT_TRUE(eventually([&] { return process_->out().ends_with("/\n"); })) << process_->err();
    port_ = std::stoi(process_->out().substr(process_->out().rfind(':') + 1));
  }
  ~Served() {
    process_->signal(SIGINT);
    EXPECT_EQ(process_->wait().status, 130) << process_->err();
  }
  Served(const Served&) = delete;
  Served& operator=(const Served&) = delete;

  const Subprocess& process() const { return *process_; }

 private:
  std::unique_ptr<Subprocess> process_;
};

inline const std::string kSmallCup =
    "games: 6\nseed: a-seed-that-nobody-may-see\ntime: {move_ms: 600000, startup_ms: 600000}\n"
    "bots:\n  - {name: greedy, command: congkak-bot-greedy}\n"
    "  - {name: random, command: congkak-bot-random}\n";

}  // namespace congkak::test

#pragma once

#include <arpa/inet.h>
#include <sys/socket.h>

#include <array>
#include <csignal>
#include <string>

#include <gmock/gmock.h>

#include "arena/base/descriptor.hpp"
#include "tests/support/arena.hpp"

namespace congkak::test {

struct Page {
  int status = 0;  ///< 0 if the server hung up without an answer.
  std::string head;
  std::string body;
};

/// A real `congkak serve` on a free port of loopback.
class Served {
 public:
  explicit Served(const Arena& arena, std::vector<std::string> options = {}) {
    options.insert(options.begin(), {"serve", "--port", "0"});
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

  int port() const { return port_; }
  const Subprocess& process() const { return *process_; }

  arena::Descriptor connect() const {
    arena::Descriptor socket(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    const sockaddr_in address{.sin_family = AF_INET,
                              .sin_port = htons(static_cast<std::uint16_t>(port_)),
                              .sin_addr = {htonl(INADDR_LOOPBACK)}};
    EXPECT_EQ(::connect(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address),
              0);
    return socket;
  }

  Page send(const std::string& request) const {
    const arena::Descriptor socket = connect();
    ::send(socket.get(), request.data(), request.size(), MSG_NOSIGNAL);
    std::string answer;
    std::array<char, 65536> buffer{};
    for (ssize_t got = 0; (got = ::recv(socket.get(), buffer.data(), buffer.size(), 0)) > 0;) {
      answer.append(buffer.data(), static_cast<std::size_t>(got));
    }
    const auto split = answer.find("\r\n\r\n");
    if (split == std::string::npos) return {};
    return {std::stoi(answer.substr(answer.find(' '))), answer.substr(0, split),
            answer.substr(split + 4)};
  }

  Page get(const std::string& target, const std::string& headers = "Host: localhost\r\n") const {
    return send("GET " + target + " HTTP/1.1\r\n" + headers + "\r\n");
  }
  Page post(const std::string& target, const std::string& headers = "Host: localhost\r\n") const {
    return send("POST " + target + " HTTP/1.1\r\n" + headers + "\r\n");
  }

 private:
  std::unique_ptr<Subprocess> process_;
  int port_ = 0;
};

inline const std::string kSmallCup =
    "games: 6\nseed: a-seed-that-nobody-may-see\ntime: {move_ms: 600000, startup_ms: 600000}\n"
    "bots:\n  - {name: greedy, command: congkak-bot-greedy}\n"
    "  - {name: random, command: congkak-bot-random}\n";

}  // namespace congkak::test

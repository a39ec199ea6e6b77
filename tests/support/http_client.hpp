#pragma once

#include <arpa/inet.h>
#include <sys/socket.h>

#include <array>
#include <string>

#include <gtest/gtest.h>

#include "arena/common/descriptor.hpp"

namespace congkak::test {

struct Page {
  int status = 0;  ///< 0 if the server hung up without an answer.
  std::string head;
  std::string body;
};

/// Speaks raw HTTP to a port of loopback.
class HttpClient {
 public:
  explicit HttpClient(int port = 0) : port_(port) {}

  int port() const { return port_; }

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
    write(socket, request);
    return read(socket);
  }

  static void write(const arena::Descriptor& socket, const std::string& bytes) {
    ::send(socket.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
  }

  /// Until the server hangs up.
  static Page read(const arena::Descriptor& socket) {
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

 protected:
  int port_;
};

}  // namespace congkak::test

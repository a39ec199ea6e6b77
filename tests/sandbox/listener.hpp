#pragma once

#include <arpa/inet.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <string>

#include "arena/common/descriptor.hpp"
#include "arena/common/errors.hpp"

namespace congkak::test {

/// A socket of the test's own, for a bot to try to reach.
class Listener {
 public:
  /// On a free port of the loopback address.
  explicit Listener(int type) : socket_(::socket(AF_INET, type | SOCK_CLOEXEC, 0)) {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    bind_to(address);
    if (type == SOCK_STREAM) ::listen(socket_.get(), 64);
    address_ = std::to_string(ntohs(address.sin_port));
  }
  /// For datagrams, at a path.
  explicit Listener(const std::string& path)
      : socket_(::socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0)), address_(path) {
    sockaddr_un address{.sun_family = AF_UNIX};
    path.copy(address.sun_path, sizeof address.sun_path - 1);
    bind_to(address);
  }

  /// The port or the path.
  const std::string& address() const { return address_; }

 private:
  template <typename Address>
  void bind_to(Address& address) const {
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    if (::bind(socket_.get(), generic, size) != 0 ||
        ::getsockname(socket_.get(), generic, &size) != 0) {
      throw arena::Failure(arena::with_errno("cannot listen"));
    }
  }

  arena::Descriptor socket_;
  std::string address_;
};

}  // namespace congkak::test

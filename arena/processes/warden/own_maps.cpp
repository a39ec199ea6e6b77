#include "arena/processes/warden/own_maps.hpp"

#include <fcntl.h>
#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/uio.h>

#include <array>
#include <cstring>

#include "arena/processes/tree.hpp"

namespace congkak::warden {
namespace {

/// A message of one byte with room for one descriptor.
struct DescriptorMessage {
  char byte = 0;
  iovec content{&byte, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
  msghdr header{.msg_iov = &content,
                .msg_iovlen = 1,
                .msg_control = control.data(),
                .msg_controllen = control.size()};
};

bool asks_for_own_maps(const seccomp_notif& request) {
  constexpr auto kWanted = std::to_array("/proc/self/maps");
  std::array<char, kWanted.size()> path{};
  const iovec here{path.data(), path.size()};
  // NOLINTNEXTLINE(performance-no-int-to-ptr): an address in the other process
  const iovec there{reinterpret_cast<void*>(request.data.args[1]), path.size()};
  return ::process_vm_readv(static_cast<int>(request.pid), &here, 1, &there, 1, 0) ==
             std::ssize(path) &&
         path == kWanted;
}

}  // namespace

void send_listener(int socket, int listener) {
  if (listener < 0) return;
  DescriptorMessage message;
  cmsghdr* rights = CMSG_FIRSTHDR(&message.header);
  *rights = {
      .cmsg_len = CMSG_LEN(sizeof listener), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
  std::memcpy(CMSG_DATA(rights), &listener, sizeof listener);
  ::sendmsg(socket, &message.header, MSG_NOSIGNAL);
}

arena::Descriptor receive_listener(int socket) {
  DescriptorMessage message;
  int listener = -1;
  if (::recvmsg(socket, &message.header, MSG_DONTWAIT | MSG_CMSG_CLOEXEC) > 0) {
    if (const cmsghdr* rights = CMSG_FIRSTHDR(&message.header))
      std::memcpy(&listener, CMSG_DATA(rights), sizeof listener);
  }
  return arena::Descriptor(listener);
}

void answer_open(int listener) {
  seccomp_notif request{};
  if (::ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &request) != 0) return;
  seccomp_notif_resp response{.id = request.id, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE};
  if (asks_for_own_maps(request)) {
    const arena::Descriptor maps(::open(
        arena::proc_path(static_cast<int>(request.pid), "maps").c_str(), O_RDONLY | O_CLOEXEC));
    // This fails if the request is gone, so the file cannot be that of a process that reused the
    // id.
    seccomp_notif_addfd gift{
        .id = request.id, .srcfd = static_cast<unsigned>(maps.get()), .newfd_flags = O_CLOEXEC};
    const int number = ::ioctl(listener, SECCOMP_IOCTL_NOTIF_ADDFD, &gift);
    if (number >= 0) response = {.id = request.id, .val = number};
  }
  ::ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &response);
}

}  // namespace congkak::warden

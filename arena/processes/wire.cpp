#include "arena/processes/wire.hpp"

#include <sys/socket.h>

#include <cerrno>
#include <cstring>
#include <type_traits>

namespace congkak::arena {
namespace {

/// Changes with the layout below, so that a warden of another build refuses instead of misreading.
constexpr std::uint32_t kWireVersion = 3;

struct WireHeader {
  std::uint32_t version = kWireVersion;
  std::uint32_t size = 0;
};

struct WireWriter {
  std::string bytes;
  void copy(void* data, std::size_t size) { bytes.append(static_cast<char*>(data), size); }
};

struct WireReader {
  std::string_view bytes;
  void copy(void* data, std::size_t size) {
    bytes.remove_prefix(bytes.copy(static_cast<char*>(data), size));
  }
};

/// Serialises with a WireWriter and deserialises with a WireReader, so the layout is written once.
template <typename Wire, typename Value>
void transfer(Wire& wire, Value& value) {
  const auto transfer_all = [&](auto&... members) { (transfer(wire, members), ...); };
  if constexpr (std::is_trivially_copyable_v<Value>) {
    wire.copy(&value, sizeof value);
  } else if constexpr (std::is_same_v<Value, Launch>) {
    transfer_all(value.executable, value.arguments, value.environment, value.dir, value.limits,
                 value.confinement, value.cores);
  } else if constexpr (std::is_same_v<Value, std::optional<Confinement>>) {
    bool present = value.has_value();
    transfer(wire, present);
    if (!present) return;
    if (!value) value.emplace();
    transfer_all(value->landlock_abi, value->readable, value->filters, value->scratch_parent,
                 value->build_folder, value->maps_filter);
  } else if constexpr (std::is_same_v<Value, WardenReport>) {
    transfer_all(value.pid, value.ending.kind, value.ending.code, value.ending.detail,
                 value.ending.disk_was_full, value.ending.killed_for_memory, value.ending.low_limit,
                 value.failure);
  } else {
    std::size_t size = value.size();
    transfer(wire, size);
    value.resize(size);
    if constexpr (std::is_same_v<Value, std::string>) {
      wire.copy(value.data(), size);
    } else {
      for (auto& item : value) transfer(wire, item);
    }
  }
}

template <typename Message>
bool send_message(int socket, Message& message) {
  WireWriter writer{std::string(sizeof(WireHeader), '\0')};
  transfer(writer, message);
  const WireHeader header{.size = static_cast<std::uint32_t>(writer.bytes.size() - sizeof header)};
  std::memcpy(writer.bytes.data(), &header, sizeof header);
  for (std::string_view rest = writer.bytes; !rest.empty();) {
    const auto sent = ::send(socket, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    if (sent > 0) rest.remove_prefix(static_cast<std::size_t>(sent));
  }
  return true;
}

bool receive_exactly(int socket, void* data, std::size_t size) {
  for (std::size_t done = 0; done < size;) {
    const auto count = ::recv(socket, static_cast<char*>(data) + done, size - done, 0);
    if (count == 0 || (count < 0 && errno != EINTR)) return false;
    if (count > 0) done += static_cast<std::size_t>(count);
  }
  return true;
}

template <typename Message>
std::optional<Message> receive_message(int socket) {
  WireHeader header;
  if (!receive_exactly(socket, &header, sizeof header) || header.version != kWireVersion) return {};
  std::string bytes(header.size, '\0');
  if (!receive_exactly(socket, bytes.data(), bytes.size())) return {};
  WireReader reader{bytes};
  Message message;
  transfer(reader, message);
  return message;
}

}  // namespace

bool send_launch(int socket, Launch launch) { return send_message(socket, launch); }
std::optional<Launch> receive_launch(int socket) { return receive_message<Launch>(socket); }
bool send_report(int socket, WardenReport report) { return send_message(socket, report); }
std::optional<WardenReport> receive_report(int socket) {
  return receive_message<WardenReport>(socket);
}

}  // namespace congkak::arena

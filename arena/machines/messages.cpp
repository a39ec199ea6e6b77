#include "arena/machines/messages.hpp"

#include <nlohmann/json.hpp>

#include "arena/common/errors.hpp"

template <typename Value>
struct nlohmann::adl_serializer<std::optional<Value>> {
  static void to_json(json& out, const std::optional<Value>& value) {
    out = value ? json(*value) : json();
  }
  static void from_json(const json& in, std::optional<Value>& value) {
    value.reset();
    if (!in.is_null()) value.emplace(in.get<Value>());
  }
};

template <typename Value>
struct nlohmann::adl_serializer<congkak::PerSeat<Value>> {
  static void to_json(json& out, const congkak::PerSeat<Value>& value) {
    out = json::array({json(value.south), json(value.north)});
  }
  static void from_json(const json& in, congkak::PerSeat<Value>& value) {
    value = {in.at(0).get<Value>(), in.at(1).get<Value>()};
  }
};

/// A struct travels as the list of its fields, which is quicker than a map with their names. It
/// does not compile unless every field is listed.
#define SENT_AS_LIST(Type, ...)                                                                    \
  inline void to_json(nlohmann::json& out, const Type& value) {                                    \
    const auto& [__VA_ARGS__] = value;                                                             \
    write_fields(out, __VA_ARGS__);                                                                \
  }                                                                                                \
  inline void from_json(const nlohmann::json& in, Type& value) { /* NOLINT(*-macro-parentheses) */ \
    auto& [__VA_ARGS__] = value;                                                                   \
    read_fields(in, __VA_ARGS__);                                                                  \
  }

namespace congkak::arena {
namespace {

template <typename... Fields>
void write_fields(nlohmann::json& out, const Fields&... fields) {
  nlohmann::json::array_t list;
  list.reserve(sizeof...(fields));
  (list.emplace_back(fields), ...);
  out = std::move(list);
}

template <typename... Fields>
void read_fields(const nlohmann::json& in, Fields&... fields) {
  std::size_t next = 0;
  (in.at(next++).get_to(fields), ...);
}

}  // namespace

SENT_AS_LIST(GameKey, first, second, round, number)
SENT_AS_LIST(Fault, reason, detail, output, exit_code, signal, cpu_ms, wait_ms)
SENT_AS_LIST(TimeControl, move_ms, clock_ms, increment_ms, nodes, grace_ms, startup_ms)
SENT_AS_LIST(Limits, memory_mb, processes, scratch_mb, stack_mb)
SENT_AS_LIST(Program, command, dir, owns_dir, env, grants, options, build)
SENT_AS_LIST(PortableProgram, hash, files, program, is_submission)
SENT_AS_LIST(MachineFacts, host, cores, speed, protections)
SENT_AS_LIST(MachineStatus, name, state, cores, speed, games, faults, pace, trouble,
             is_past_trouble)

namespace message {

SENT_AS_LIST(Welcome, cores, timeout_ms, folder)
SENT_AS_LIST(Ping, sent_us)
SENT_AS_LIST(OpenRun, run, rules, goal, adjudicate, sandbox, protections, secrets, batch, restart,
             freeze, most_transcript_bytes)
SENT_AS_LIST(NewBot, run, index, name, time, limits, program, must_start)
SENT_AS_LIST(PlayAnyway, run, bot)
SENT_AS_LIST(GameOrder, key, opening, seeds, options)
SENT_AS_LIST(PlayPair, run, games)
SENT_AS_LIST(FilePart, hash, name, bytes, is_link, runs)
SENT_AS_LIST(FilesSent, hash)
SENT_AS_LIST(CloseRun, run)
SENT_AS_LIST(WantFiles, hash)
SENT_AS_LIST(TranscriptPart, bot, lines, gap)
SENT_AS_LIST(GameReport, key, holes, answer_us, infos, faults, fingerprint, took_us, transcripts)
SENT_AS_LIST(PairPlayed, run, games)
SENT_AS_LIST(PairReturned, run, key)
SENT_AS_LIST(CannotPlay, run, game, reason, bot, was_tried)
SENT_AS_LIST(Unfit, reason)
SENT_AS_LIST(Warning, run, text)

}  // namespace message

namespace {

std::string to_bytes(const nlohmann::json& value) {
  std::string bytes;
  nlohmann::json::to_msgpack(value, bytes);
  return bytes;
}

template <std::size_t kKind = 0>
Message message_of_kind(std::size_t kind, const nlohmann::json& fields) {
  if constexpr (kKind == std::variant_size_v<Message>) {
    throw Failure("a message is of no known kind");
  } else {
    if (kind != kKind) return message_of_kind<kKind + 1>(kind, fields);
    return fields.get<std::variant_alternative_t<kKind, Message>>();
  }
}

}  // namespace

std::string encode(const Message& message) {
  return static_cast<char>(message.index()) +
         std::visit([](const auto& fields) { return to_bytes(fields); }, message);
}

Message decode(std::string_view bytes) try {
  if (bytes.empty()) throw Failure("a message is empty");
  return message_of_kind(static_cast<unsigned char>(bytes.front()),
                         nlohmann::json::from_msgpack(bytes.begin() + 1, bytes.end()));
} catch (const nlohmann::json::exception& error) {
  throw Failure(std::string("a message is damaged: ") + error.what());
}

std::string encode_statuses(const std::vector<MachineStatus>& statuses) {
  return to_bytes(statuses);
}

std::vector<MachineStatus> decode_statuses(std::string_view bytes) try {
  return nlohmann::json::from_msgpack(bytes.begin(), bytes.end()).get<std::vector<MachineStatus>>();
} catch (const nlohmann::json::exception&) {
  return {};
}

}  // namespace congkak::arena

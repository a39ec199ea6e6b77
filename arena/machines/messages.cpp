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

namespace congkak::arena {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(GameKey, first, second, round, number)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Fault, reason, detail, output, exit_code, signal, cpu_ms,
                                   wait_ms)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TimeControl, move_ms, clock_ms, increment_ms, nodes, grace_ms,
                                   startup_ms)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Limits, memory_mb, processes, scratch_mb, stack_mb)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Program, command, dir, owns_dir, env, grants, options)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PortableProgram, hash, files, program, is_submission)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MachineFacts, host, cores, speed, protections)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MachineStatus, name, state, cores, speed, games, faults, pace,
                                   trouble)

namespace message {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Welcome, cores, timeout_ms, folder)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Ping, sent_us)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(OpenRun, run, rules, goal, adjudicate, sandbox, protections,
                                   secrets, batch, restart, freeze, most_transcript_bytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(NewBot, run, index, name, time, limits, program, must_start)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PlayAnyway, run, bot)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(GameOrder, key, opening, seeds, options)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PlayPair, run, games)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FilePart, hash, name, bytes, is_link, runs)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FilesSent, hash)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CloseRun, run)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WantFiles, hash)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TranscriptPart, bot, lines, gap)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(GameReport, key, holes, answer_us, infos, faults, fingerprint,
                                   took_us, transcripts)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PairPlayed, run, games)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PairReturned, run, key)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CannotPlay, run, game, reason, bot, was_tried)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Unfit, reason)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Warning, run, text)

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

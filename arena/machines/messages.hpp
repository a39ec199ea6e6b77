#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "arena/common/model/stored_copy.hpp"
#include "arena/common/model/tournament_spec.hpp"
#include "arena/machines/machine_log.hpp"

namespace congkak::arena {

/// A worker's first line is this and its version. All before it, such as a shell's greeting, is
/// passed over. Only workers of the arena's own version go on, so the messages can change freely.
inline constexpr std::string_view kWorkerGreeting = "congkak-worker ";

/// Stands for the folder that holds a bot's files on a worker.
inline constexpr std::string_view kBotFolderMark =
    "\x01"
    "folder\x01";

/// A bot's program without what ties it to the arena's machine.
struct PortableProgram {
  std::string hash;  ///< Of `files`.
  Manifest files;
  Program program;  ///< Its own paths begin with kBotFolderMark.
  bool is_submission = false;
};

// What the arena and a worker say to each other. A `run` is a number that the arena gives each run
// that it opens on this worker. Messages about a run that is closed are ignored.
namespace message {

// From the arena.

/// The answer to the worker's MachineFacts.
struct Welcome {
  int cores = 1;
  std::int64_t timeout_ms = 0;
  std::string folder;
};

/// The worker sends it back. It measures the link's delay, and shows that both sides live.
struct Ping {
  std::int64_t sent_us = 0;  ///< 0 when the worker sends one of its own.
};

struct OpenRun {
  int run = 0;
  std::string rules;
  Goal goal = Goal::win;
  Adjudication adjudicate = Adjudication::none;
  SandboxMode sandbox = SandboxMode::automatic;
  std::vector<std::string> protections;
  std::vector<std::string> secrets;
  int batch = 1;
  bool restart = false;
  bool freeze = false;
  std::size_t most_transcript_bytes = 0;  ///< 0 for no transcripts.
};

/// It comes before the bot's first pair.
struct NewBot {
  int run = 0;
  int index = 0;
  std::string name;
  TimeControl time;
  Limits limits;
  PortableProgram program;
  bool must_start = true;  ///< False is the same as a PlayAnyway.
};

/// The bot does not start on the arena's machine either, so its games are played, and lost.
struct PlayAnyway {
  int run = 0;
  int bot = 0;
};

struct GameOrder {
  GameKey key;
  std::string opening;
  PerSeat<std::uint32_t> seeds;
  PerSeat<BotOptions> options;
};

struct PlayPair {
  int run = 0;
  std::vector<GameOrder> games;
};

/// The next part of a file that WantFiles asked for.
struct FilePart {
  std::string hash;
  std::string name;
  std::string bytes;  ///< Of a link, its target.
  bool is_link = false;
  bool runs = false;
};

struct FilesSent {
  std::string hash;
};

/// Its games in play are abandoned.
struct CloseRun {
  int run = 0;
};

// From the worker.

struct WantFiles {
  std::string hash;
};

/// What a transcript has gained since its last part. That is the whole pair with its first game,
/// and nothing with the second.
struct TranscriptPart {
  int bot = 0;
  std::string lines;
  std::int64_t gap = 0;  ///< Where the game's id belongs, in the last `lines` that were not empty.
};

/// Only what the bots did. The arena works out the rest of the record by replaying it.
struct GameReport {
  GameKey key;
  std::string holes;  ///< A byte for each answer.
  std::vector<std::int64_t> answer_us;
  std::vector<std::string> infos;  ///< Empty if no answer has one.
  PerSeat<std::optional<Fault>> faults;
  std::uint64_t fingerprint = 0;
  std::int64_t took_us = 0;
  std::vector<TranscriptPart> transcripts;
};

struct PairPlayed {
  int run = 0;
  std::vector<GameReport> games;
};

/// The worker could not get to it soon, or cannot vouch for its games.
struct PairReturned {
  int run = 0;
  GameKey key;  ///< Of its first game.
};

/// The worker has given up a pairing, and returns its pairs next.
struct CannotPlay {
  int run = 0;
  GameKey game;
  std::string reason;
  std::optional<int> bot;  ///< Set if the cause is that this bot does not start.
  bool was_tried = false;  ///< The bot was found and run, so it may be at fault itself.
};

/// The worker must not play at all.
struct Unfit {
  std::string reason;
};

struct Warning {
  int run = 0;
  std::string text;
};

}  // namespace message

using Message =
    std::variant<MachineFacts, message::Welcome, message::Ping, message::OpenRun, message::NewBot,
                 message::PlayAnyway, message::PlayPair, message::FilePart, message::FilesSent,
                 message::CloseRun, message::WantFiles, message::PairPlayed, message::PairReturned,
                 message::CannotPlay, message::Unfit, message::Warning>;

/// As MessagePack, whose strings can hold any bytes.
std::string encode(const Message& message);
/// Throws Failure.
Message decode(std::string_view bytes);

/// For a file that other processes read.
std::string encode_statuses(const std::vector<MachineStatus>& statuses);
/// None if the bytes are damaged.
std::vector<MachineStatus> decode_statuses(std::string_view bytes);

}  // namespace congkak::arena

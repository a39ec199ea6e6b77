#pragma once

#include <array>
#include <optional>
#include <vector>

#include "arena/games/process_player.hpp"

namespace congkak::arena {

/// The games of one pairing, as a court gets them.
class GameSource {
 public:
  virtual ~GameSource() = default;
  /// Never waits.
  virtual bool has_more() = 0;
  virtual GameSetup take() = 0;
  virtual void finish_game(GameRecord game) = 0;
};

/// Many games at once between two processes that have both offered to.
class Batch {
 public:
  /// `players` are the pairing's first and second bot.
  Batch(std::array<ProcessPlayer*, 2> players, int width, GameSource& source);

  /// Starts a game in each free slot (the protocol's `table=`). Returns whether any game is in
  /// flight.
  bool refill();
  /// Sends each bot all its pending requests at once, and plays the answers. Returns false if one
  /// faults.
  bool ask_all();
  void finish_ended_games();
  /// After a fault: the games that were in flight, to be played from their start.
  std::vector<GameSetup> unfinished() const;

 private:
  struct Slot {
    std::optional<Referee> referee;
    PerSeat<std::optional<Reply>> blind;  ///< An answer that waits for the opponent's.
    std::array<Seat, 2> seats{};          ///< By player.
    std::vector<TranscriptGap> transcript_gaps;

    bool awaits(Seat seat) const { return !blind[seat] && referee->awaits(seat); }
    void accept(Seat seat, Answer&& answer);
  };

  bool ask(std::size_t player);
  int table_of(const Slot& slot) const { return static_cast<int>(&slot - slots_.data()) + 1; }

  std::array<ProcessPlayer*, 2> players_;
  GameSource& source_;
  std::vector<Slot> slots_;
  std::vector<Slot*> asked_;
};

}  // namespace congkak::arena

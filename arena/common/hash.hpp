#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>

struct evp_md_ctx_st;

namespace congkak::arena {

class Sha256 {
 public:
  Sha256();

  void add(std::string_view bytes);
  /// Adds the length too, so that ("ab", "c") and ("a", "bc") differ.
  void add_field(std::string_view bytes);
  /// The 32 bytes of the digest. Nothing may be added afterwards.
  std::string finish();

 private:
  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> context_;
};

std::string to_hex(std::string_view bytes);

/// The first 64 bits of the fields' SHA-256: one-way, and the same on every machine.
std::uint64_t hash_fields(std::initializer_list<std::string_view> fields);

/// 128 bits from the system's generator, in hexadecimal.
std::string random_seed();

}  // namespace congkak::arena

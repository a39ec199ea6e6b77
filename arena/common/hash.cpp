#include "arena/common/hash.hpp"

#include <sys/random.h>

#include <array>

#include <openssl/evp.h>

#include "arena/common/errors.hpp"

namespace congkak::arena {
namespace {

void expect_digest_ok(bool ok) {
  if (!ok) throw Failure("OpenSSL cannot compute SHA-256");
}

}  // namespace

Sha256::Sha256() : context_(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
  // Fetched once: EVP_sha256() would search the providers, under a lock, for every digest.
  static const EVP_MD* const method = EVP_MD_fetch(nullptr, "SHA256", nullptr);
  expect_digest_ok(context_ && EVP_DigestInit_ex(context_.get(), method, nullptr) == 1);
}

void Sha256::add(std::string_view bytes) {
  expect_digest_ok(EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size()) == 1);
}

void Sha256::add_field(std::string_view bytes) {
  add(std::to_string(bytes.size()) + ':');
  add(bytes);
}

std::string Sha256::finish() {
  std::array<unsigned char, 32> digest{};
  expect_digest_ok(EVP_DigestFinal_ex(context_.get(), digest.data(), nullptr) == 1);
  return {digest.begin(), digest.end()};
}

std::string to_hex(std::string_view bytes) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string hex;
  for (const char byte : bytes) hex += {kDigits[(byte >> 4) & 15], kDigits[byte & 15]};
  return hex;
}

std::uint64_t hash_fields(std::initializer_list<std::string_view> fields) {
  Sha256 hash;
  for (const auto field : fields) hash.add_field(field);
  std::uint64_t value = 0;
  for (const char byte : hash.finish().substr(0, 8)) {
    value = value << 8 | static_cast<unsigned char>(byte);
  }
  return value;
}

std::string random_seed() {
  std::array<char, 16> bytes{};
  if (getentropy(bytes.data(), bytes.size()) != 0) throw Failure(with_errno("no random seed"));
  return to_hex({bytes.data(), bytes.size()});
}

}  // namespace congkak::arena

#include "arena/common/unicode.hpp"

#include <algorithm>
#include <clocale>
#include <cwchar>
#include <memory>

#include <fmt/format.h>
#include <unicode/coll.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>
#include <unicode/uscript.h>
#include <unicode/uspoof.h>
#include <unicode/utf8.h>

namespace congkak::arena {
namespace {

icu::UnicodeString to_icu(std::string_view text) {
  return icu::UnicodeString::fromUTF8({text.data(), static_cast<std::int32_t>(text.size())});
}

std::string from_icu(const icu::UnicodeString& text) {
  std::string bytes;
  text.toUTF8String(bytes);
  return bytes;
}

bool is_terminal_control(char32_t code) {
  return code < 0x20 || (code >= 0x7F && code <= 0x9F) || code == 0x61C || code == 0x200E ||
         code == 0x200F || (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

std::string spell_out(std::string_view text, bool keep_lines) {
  std::string shown;
  while (!text.empty()) {
    const std::string_view before = text;
    const auto code = take_character(text);
    if (code && (!is_terminal_control(*code) || (keep_lines && *code == '\n'))) {
      shown += before.substr(0, before.size() - text.size());
    } else if (code == U'\n') {
      shown += "\\n";
    } else if (code == U'\t') {
      shown += keep_lines ? "    " : "\\t";
    } else if (code && *code >= 0x80) {
      shown += fmt::format("\\u{:04x}", static_cast<unsigned>(*code));
    } else {
      shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(before.front()));
    }
  }
  return shown;
}

int character_width(char32_t code) {
  if (code < 0x300) return 1;
  // Output is UTF-8 whatever the user's locale, so widths come from a UTF-8 one.
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t previous = uselocale(utf8);
  const int width = wcwidth(static_cast<wchar_t>(code));
  uselocale(previous);
  return width < 0 ? 1 : width;
}

const char* encoding_of(std::string_view bytes, NotUnicode otherwise) {
  // ICU's detector guesses wrongly among encodings of single bytes, so it sees only UTF-16 and
  // UTF-32. Those have NULs or a byte-order mark.
  if (bytes.find('\0') == std::string_view::npos && !bytes.starts_with("\xFF\xFE") &&
      !bytes.starts_with("\xFE\xFF"))
    return otherwise == NotUnicode::marked || is_utf8(bytes) ? "UTF-8" : "windows-1252";
  UErrorCode error = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&error));
  ucsdet_setText(detector.getAlias(), bytes.data(), static_cast<std::int32_t>(bytes.size()),
                 &error);
  const UCharsetMatch* match = ucsdet_detect(detector.getAlias(), &error);
  return match != nullptr ? ucsdet_getName(match, &error) : "UTF-8";
}

bool is_invisible(UChar32 code) {
  return u_hasBinaryProperty(code, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0;
}

/// Scripts such as Devanagari, Tamil and Thai write vowels as marks, which are not accents.
bool is_vowel_mark(UChar32 code) {
  UErrorCode error = U_ZERO_ERROR;
  return (U_GET_GC_MASK(code) & U_GC_M_MASK) != 0 &&
         uscript_getScript(code, &error) != USCRIPT_INHERITED;
}

}  // namespace

std::optional<char32_t> take_character(std::string_view& text) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  const auto size = static_cast<std::int32_t>(std::min<std::size_t>(text.size(), U8_MAX_LENGTH));
  std::int32_t taken = 0;
  UChar32 code = 0;
  U8_NEXT(bytes, taken, size, code);  // NOLINT(bugprone-inc-dec-in-conditions): within ICU's macro
  text.remove_prefix(code < 0 ? 1 : static_cast<std::size_t>(taken));
  return code < 0 ? std::nullopt : std::optional(static_cast<char32_t>(code));
}

std::string decode_text(std::string_view bytes, NotUnicode otherwise) {
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it is given the size
  icu::UnicodeString text(bytes.data(), static_cast<std::int32_t>(bytes.size()),
                          encoding_of(bytes, otherwise));
  return from_icu(text[0] == u'\uFEFF' ? text.remove(0, 1) : text);
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    if (!take_character(text)) return false;
  }
  return true;
}

std::string composed(std::string_view text) {
  if (!is_utf8(text)) return std::string(text);
  UErrorCode error = U_ZERO_ERROR;
  return from_icu(icu::Normalizer2::getNFCInstance(error)->normalize(to_icu(text), error));
}

std::string folded(std::string_view text) {
  UErrorCode error = U_ZERO_ERROR;
  const icu::UnicodeString apart =
      icu::Normalizer2::getNFKDInstance(error)->normalize(to_icu(text).foldCase(), error);
  icu::UnicodeString kept;
  for (std::int32_t at = 0; at < apart.length(); at = apart.moveIndex32(at, 1)) {
    const UChar32 code = apart.char32At(at);
    if ((u_isalnum(code) != 0 || is_vowel_mark(code)) && !is_invisible(code)) kept.append(code);
  }
  return from_icu(kept);
}

std::string appearance(std::string_view text) {
  constexpr UChar32 kBlankBraille = 0x2800;
  UErrorCode error = U_ZERO_ERROR;
  const icu::UnicodeString plain =
      icu::Normalizer2::getNFKCInstance(error)->normalize(to_icu(text), error);
  icu::UnicodeString visible, skeleton;
  for (std::int32_t at = 0; at < plain.length(); at = plain.moveIndex32(at, 1)) {
    const UChar32 code = plain.char32At(at);
    if (u_isUWhiteSpace(code) != 0 || code == kBlankBraille) {
      if (visible[visible.length() - 1] != u' ') visible.append(u' ');
    } else if (!is_invisible(code)) {
      visible.append(code);
    }
  }
  static const icu::LocalUSpoofCheckerPointer checker(uspoof_open(&error));
  return from_icu(
      uspoof_getSkeletonUnicodeString(checker.getAlias(), 0, visible.trim(), skeleton, &error));
}

bool sorts_before(std::string_view one, std::string_view other) {
  UErrorCode error = U_ZERO_ERROR;
  static const std::unique_ptr<const icu::Collator> collator(
      icu::Collator::createInstance("und-u-kn", error));
  const UCollationResult order = collator->compare(to_icu(one), to_icu(other), error);
  return order == UCOL_EQUAL ? one < other : order == UCOL_LESS;
}

std::string to_utf8(std::string_view text) {
  std::string valid;
  valid.reserve(text.size());
  while (!text.empty()) {
    const std::string_view before = text;
    const bool fine = take_character(text).value_or(0) != 0;
    valid += fine ? before.substr(0, before.size() - text.size()) : "\xEF\xBF\xBD";
  }
  return valid;
}

std::string printable(std::string_view text) { return spell_out(text, false); }

std::string printable_lines(std::string_view text) { return spell_out(text, true); }

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    width += static_cast<std::size_t>(character_width(take_character(text).value_or('?')));
  }
  return width;
}

}  // namespace congkak::arena

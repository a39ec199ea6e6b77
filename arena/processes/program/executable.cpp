#include "arena/processes/program/executable.hpp"

#include <elf.h>
#include <fcntl.h>

#include <cstring>
#include <sstream>

#include <fmt/format.h>

#include "arena/common/descriptor.hpp"
#include "arena/common/errors.hpp"
#include "arena/common/files.hpp"
#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"

namespace congkak::arena {
namespace {

std::string head_of(const std::string& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  std::string head(4096, '\0');
  const auto count = ::read(file.get(), head.data(), head.size());
  head.resize(count < 0 ? 0 : static_cast<std::size_t>(count));
  return head;
}

/// Zeroes where `head` is too short.
template <typename Record>
Record record_at(const std::string& head, std::size_t offset) {
  Record record{};
  if (offset <= head.size() && head.size() - offset >= sizeof record) {
    std::memcpy(&record, head.data() + offset, sizeof record);
  }
  return record;
}

std::string processor_of(const Elf64_Ehdr& header) {
  switch (header.e_machine) {
    case EM_X86_64: return "x86-64";
    case EM_386: return "32-bit x86";
    case EM_AARCH64: return "64-bit Arm";
    case EM_ARM: return "32-bit Arm";
    case EM_RISCV: return "RISC-V";
    default: return "another processor";
  }
}

void check_linux_binary(const std::string& head, const std::string& shown) {
  static const auto ours = record_at<Elf64_Ehdr>(head_of("/proc/self/exe"), 0);
  const auto header = record_at<Elf64_Ehdr>(head, 0);
  if (header.e_machine != ours.e_machine) {
    throw InputError(fmt::format("{} is built for {}, but this machine is {}; build it here", shown,
                                 processor_of(header), processor_of(ours)));
  }
  if (header.e_ident[EI_CLASS] != ELFCLASS64) return;
  if (header.e_type == ET_REL) {
    throw InputError(shown + " is an object file, not a program; build it without -c");
  }
  for (std::size_t i = 0; i < header.e_phnum; ++i) {
    const auto segment = record_at<Elf64_Phdr>(head, header.e_phoff + i * header.e_phentsize);
    if (segment.p_type != PT_INTERP || segment.p_offset >= head.size()) continue;
    const char* loader = &head[segment.p_offset];
    if (::access(loader, F_OK) != 0) {
      throw InputError(
          fmt::format("{} needs the loader {}, which this machine lacks; build it here, or link it "
                      "with -static",
                      shown, printable(loader)));
    }
  }
}

void refuse_other_systems(const std::string& head, const std::string& shown) {
  const auto refuse = [&](std::string_view system) {
    throw InputError(
        fmt::format("{} is a {} program, and the arena runs on Linux; build it from "
                    "its source on Linux",
                    shown, system));
  };
  if (head.starts_with("MZ") && head.find('\0') != std::string::npos) refuse("Windows");
  if (head.starts_with("\xca\xfe\xba\xbe") && shown.ends_with(".class'")) {
    throw InputError(shown + " is a Java class; run it with java, as in 'java -cp . Bot'");
  }
  for (const char* magic : {"\xcf\xfa\xed\xfe", "\xce\xfa\xed\xfe", "\xca\xfe\xba\xbe"}) {
    if (head.starts_with(magic)) refuse("macOS");
  }
}

std::vector<std::string> shebang_words(const std::string& head, const std::string& shown) {
  if (head.starts_with("\xef\xbb\xbf#!")) {
    throw InputError(shown + " has a byte-order mark before its #! line; save it as plain UTF-8");
  }
  if (!head.starts_with("#!")) {
    throw InputError(shown +
                     " is not a Linux program and has no #! line; start it with one, such as "
                     "'#!/usr/bin/env python3', or put its interpreter before it in the command");
  }
  const std::string line = head.substr(2, head.find('\n') - 2);
  if (line.find('\r') != std::string::npos) {
    throw InputError(shown +
                     " has Windows line endings (CRLF), which break its #! line; save it with LF "
                     "endings, or put its interpreter before it in the command");
  }
  std::vector<std::string> words;
  std::istringstream stream(line);
  for (std::string word; stream >> word;) words.push_back(word);
  if (words.empty()) throw InputError("the #! line of " + shown + " names no interpreter");
  return words;
}

}  // namespace

std::vector<std::string> inspect_executable(const std::string& path, const std::string& shown) {
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) {
    throw InputError(shown + (fs::is_directory(path, ignored) ? " is a folder" : " is not a file") +
                     "; give the command that starts the bot");
  }
  if (::access(path.c_str(), R_OK) != 0) throw InputError(with_errno("cannot read " + shown));
  const std::string head = head_of(path);
  if (head.empty()) throw InputError(shown + " is empty");
  refuse_other_systems(head, shown);
  std::vector<std::string> shebang;
  if (head.starts_with(ELFMAG)) {
    check_linux_binary(head, shown);
  } else {
    shebang = shebang_words(head, shown);
  }
  if (::access(path.c_str(), X_OK) != 0) {
    throw InputError(fmt::format("{} is not executable (it has no run bit); run: chmod +x {}",
                                 shown, printable(shell_quoted(path))));
  }
  return shebang;
}

}  // namespace congkak::arena

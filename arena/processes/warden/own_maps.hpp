#pragma once

#include "arena/common/descriptor.hpp"

namespace congkak::warden {

// Landlock can grant only the /proc folder of a bot's first process, since later ones do not exist
// yet. But glibc reads /proc/self/maps to find a process's stack, and .NET does not start without
// that. So where the first process is a shell, seccomp passes opens like glibc's to the warden,
// which serves that one file and leaves every other to Landlock.

/// In the bot's process: sends the filter's listener over the socket. Without one, nothing is sent.
void send_listener(int socket, int listener);
/// In the warden, after the bot's exec.
arena::Descriptor receive_listener(int socket);

/// Answers one open that waits on the listener.
void answer_open(int listener);

}  // namespace congkak::warden

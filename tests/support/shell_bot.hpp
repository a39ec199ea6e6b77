#pragma once

#include <string>

namespace congkak::test {

/// An `on_go` that passes the check and loses every game. Only the check's ids do not begin at 1.
inline constexpr const char* kExitUnlessChecked = "[ $id != id=1 ] || exit";

/// A bot in sh that plays its first legal hole, after doing what `on_go` says.
inline std::string shell_bot(const std::string& on_go = ":") {
  return R"(#!/bin/sh
while read -r word fields; do
  case $word in
    congkak) echo ready ;;
    go) for field in $fields; do
          case $field in id=*) id=$field ;; legal=*) legal=${field#legal=} ;; esac
        done
        )" +
         on_go + R"(
        echo "move $id hole=${legal%%,*}" ;;
    quit) exit ;;
  esac
done
)";
}

}  // namespace congkak::test

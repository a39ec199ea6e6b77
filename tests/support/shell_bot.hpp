#pragma once

#include <string>

namespace congkak::test {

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

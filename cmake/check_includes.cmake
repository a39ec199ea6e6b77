# Fails if an include runs the wrong way: cmake -DROOT=checkout -DORDER="common;..." -P this-file
#
# A folder of arena/ may include the engine, itself and those before it in ORDER. The bots may include
# the engine, and the engine only itself.

function(check_folder folder allowed)
  list(JOIN allowed "|" pattern)
  file(GLOB_RECURSE files RELATIVE ${ROOT} ${ROOT}/${folder}/*pp)
  foreach(file IN LISTS files)
    file(STRINGS ${ROOT}/${file} includes REGEX "^#include (\"(\\.\\.|[a-z]+)/|<(arena|bots|engine)/)")
    list(FILTER includes EXCLUDE REGEX "^#include \"(${pattern})/[^.]")
    foreach(include IN LISTS includes)
      list(JOIN allowed ", " names)
      message(SEND_ERROR "${file}: ${include} runs the wrong way; ${folder} may include only ${names}")
    endforeach()
  endforeach()
endfunction()

check_folder(engine engine)
check_folder(bots "engine;bots")
check_folder(python "engine/rules;engine/protocol;python")

set(allowed engine)
foreach(name IN LISTS ORDER)
  list(APPEND allowed arena/${name})
  check_folder(arena/${name} "${allowed}")
endforeach()

# Each folder may use only those before it.
set(folders common processes ratings formats config games machines store tournament contest reports web cli)

include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)

file(GLOB_RECURSE checked CONFIGURE_DEPENDS *pp ${PROJECT_SOURCE_DIR}/bots/*pp ${PROJECT_SOURCE_DIR}/engine/*pp)
set(check ${PROJECT_SOURCE_DIR}/cmake/check_includes.cmake)
add_custom_command(
  OUTPUT includes.checked
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DORDER=${folders}" -P ${check}
  COMMAND ${CMAKE_COMMAND} -E touch includes.checked
  DEPENDS ${checked} ${check} ${CMAKE_CURRENT_LIST_FILE}
  COMMENT "Checking that includes run one way"
  VERBATIM)
add_custom_target(check_includes DEPENDS includes.checked)

# Optimising the sanitizers' checks takes longer than the tests that run them.
if(CONGKAK_SANITIZE OR CONGKAK_FIND_RACES)
  add_compile_options(-O0)
endif()

foreach(folder IN LISTS folders)
  add_subdirectory(${folder})
endforeach()
add_dependencies(arena_common check_includes)

# Whatever uses the arena inherits this. The bots do not, since ThreadSanitizer would take them past
# their limits. GCC warns of the fences in Boost.Asio, which it cannot follow.
if(CONGKAK_FIND_RACES)
  target_compile_options(arena_common PUBLIC -fsanitize=thread -g1 $<$<CXX_COMPILER_ID:GNU>:-Wno-tsan>)
  target_compile_definitions(arena_common PUBLIC CONGKAK_SANITIZED)
  target_link_options(arena_common PUBLIC -fsanitize=thread)
endif()

# cli is compiled with flags of its own, so it cannot share the others' precompiled header.
foreach(folder IN LISTS folders)
  if(folder MATCHES "^(common|cli)$")
    target_precompile_headers(arena_${folder} PRIVATE ${usual_headers})
  else()
    target_precompile_headers(arena_${folder} REUSE_FROM arena_common)
  endif()
endforeach()

# `cmake --install` puts the programs in bin/, with their manual and sample configs.

function(congkak_install_programs folder)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "EXECUTABLE" AND target MATCHES "^congkak")
      install(TARGETS ${target} COMPONENT programs)
    endif()
  endforeach()
  get_directory_property(children DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(child IN LISTS children)
    congkak_install_programs(${child})
  endforeach()
endfunction()

congkak_install_programs(${PROJECT_SOURCE_DIR}/arena)
congkak_install_programs(${PROJECT_SOURCE_DIR}/bots)

# The manual page and the completion come from the same source as --help.
foreach(job manual:congkak.1 completion:congkak.bash)
  string(REPLACE ":" ";" job ${job})
  list(GET job 0 command)
  list(GET job 1 file)
  add_custom_command(OUTPUT ${file} COMMAND congkak ${command} > ${file} DEPENDS congkak)
endforeach()
add_custom_target(manual ALL DEPENDS congkak.1 congkak.bash)
install(FILES ${PROJECT_BINARY_DIR}/congkak.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT programs)
install(FILES ${PROJECT_BINARY_DIR}/congkak.bash RENAME congkak COMPONENT programs
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT programs)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT programs)

# Without the checkout's database, an installed sample stores its games where it is run.
file(GLOB samples CONFIGURE_DEPENDS configs/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${samples})
foreach(sample IN LISTS samples)
  cmake_path(GET sample FILENAME name)
  file(READ ${sample} text)
  string(REGEX REPLACE "\ndatabase: [^\n]*" "" text "${text}")
  file(WRITE ${PROJECT_BINARY_DIR}/configs/${name} "${text}")
  install(FILES ${PROJECT_BINARY_DIR}/configs/${name} DESTINATION ${CMAKE_INSTALL_DATADIR}/congkak/configs
          COMPONENT programs)
endforeach()

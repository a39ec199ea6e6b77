# `cmake --install` puts the programs in bin/, and the engine and the bot kit where
# find_package(congkak) finds them. The build folder is such a package too.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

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

# congkak_install_library(TARGET FOLDER): as congkak::NAME, after the folder's name.
function(congkak_install_library target folder)
  cmake_path(GET folder FILENAME name)
  set(headers ${CMAKE_INSTALL_INCLUDEDIR}/congkak)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(${target} INTERFACE cxx_std_20)
  if(CONGKAK_SANITIZE)
    target_link_options(${target} INTERFACE -fsanitize=${CONGKAK_SANITIZE})
  endif()
  install(TARGETS ${target} EXPORT congkak ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/congkak
          COMPONENT kit INCLUDES DESTINATION ${headers})
  install(DIRECTORY ${folder}/ DESTINATION ${headers}/${folder} COMPONENT kit
          FILES_MATCHING PATTERN *.hpp)
endfunction()

congkak_install_programs(${PROJECT_SOURCE_DIR}/arena)
congkak_install_programs(${PROJECT_SOURCE_DIR}/bots)

congkak_install_library(engine_rules engine/rules)
congkak_install_library(engine_protocol engine/protocol)
congkak_install_library(bot_kit bots/kit)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/congkak)
install(EXPORT congkak NAMESPACE congkak:: FILE congkakConfig.cmake DESTINATION ${package} COMPONENT kit)
export(EXPORT congkak NAMESPACE congkak:: FILE ${PROJECT_BINARY_DIR}/congkakConfig.cmake)
write_basic_package_version_file(congkakConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/congkakConfigVersion.cmake DESTINATION ${package} COMPONENT kit)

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

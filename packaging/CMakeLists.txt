# What `cmake --install` and CPack deliver.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/lltok)
install(TARGETS lltok_shared lltok_static EXPORT lltok INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT lltok NAMESPACE lltok:: FILE lltok-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(lltok-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/lltok-config-version.cmake DESTINATION ${package_folder})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/lltok ${LLTOK_GENERATED}/include/lltok TYPE INCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/README.md TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
# These are compiled into the binaries, and their licences ask for a notice.
foreach(package libdtl-dev libsimde-dev libxxhash-dev)
  install(FILES /usr/share/doc/${package}/copyright RENAME ${package}
          DESTINATION ${CMAKE_INSTALL_DOCDIR}/notices OPTIONAL)
endforeach()

# Paths start from the file itself, so that they hold under any --prefix.
file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(lltok.pc.in lltok.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/lltok.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(LLTOK_BUILD_COMMAND)
  install(TARGETS lltok)
  install(FILES completion.bash RENAME lltok
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  add_custom_command(OUTPUT lltok.1 DEPENDS lltok make-man-page
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/make-man-page ${CMAKE_CROSSCOMPILING_EMULATOR}
            $<TARGET_FILE:lltok> > lltok.1)
  add_custom_target(lltok_man_page ALL DEPENDS lltok.1)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/lltok.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

if(LLTOK_BUILD_BENCH)
  install(TARGETS lltok-bench)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/corpus/samples DESTINATION ${CMAKE_INSTALL_DATADIR}/lltok)
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The lltok authors")
set(CPACK_PACKAGE_VENDOR lltok)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS llvm)
include(CPack)

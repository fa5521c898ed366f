# What `cmake --install` and CPack put in place. docs/install.md describes the result.
include(CMakePackageConfigHelpers)
set(docs ${CMAKE_INSTALL_DATAROOTDIR}/doc/truestack)

install(TARGETS profcli COMPONENT profcli)
# These are printed by profcli itself as it is installed, so they cannot differ from its flags.
install(CODE "
  set(profcli \"$<TARGET_FILE:profcli>\")
  set(scratch \"${PROJECT_BINARY_DIR}/manuals\")
  set(data_folder \"${CMAKE_INSTALL_DATAROOTDIR}\")
  set(man_folder \"${CMAKE_INSTALL_MANDIR}\")
  include(\"${CMAKE_CURRENT_LIST_DIR}/install-manuals.cmake\")" COMPONENT profcli)
if(NOT TRUESTACK_VIEWER)
  install(CODE "message(WARNING \"This profcli has no viewer, so it cannot write pages. scripts/build adds it.\")"
    COMPONENT profcli)
endif()
install(DIRECTORY docs/ DESTINATION ${docs} COMPONENT profcli PATTERN build EXCLUDE)
install(FILES LICENSE DESTINATION ${docs} RENAME copyright COMPONENT profcli)

# The licences of what is linked into profcli go with it, as far as this system has their texts.
function(install_licence name file)
  if(EXISTS ${file})
    file(REAL_PATH ${file} file)
    install(FILES ${file} DESTINATION ${docs}/third-party RENAME ${name} COMPONENT profcli)
  endif()
endfunction()
foreach(package libcli11-dev libelf-dev libfmt-dev libzstd-dev nlohmann-json3-dev zlib1g-dev emscripten)
  install_licence(${package} /usr/share/doc/${package}/copyright)
endforeach()
install_licence(highlight.js ${PROJECT_SOURCE_DIR}/web/node_modules/highlight.js/LICENSE)
install_licence(lit ${PROJECT_SOURCE_DIR}/web/node_modules/lit/LICENSE)
install_licence(lowlight ${PROJECT_SOURCE_DIR}/web/node_modules/lowlight/license)

# The engine, as a CMake package. Only its entrance is public.
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Truestack)
install(TARGETS truestack_engine EXPORT TruestackTargets COMPONENT engine)
install(FILES engine/api/document.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/truestack/api COMPONENT engine)
install(FILES engine/base/byte_sink.h engine/base/error.h
  DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/truestack/base COMPONENT engine)
install(EXPORT TruestackTargets NAMESPACE Truestack:: DESTINATION ${package_folder} COMPONENT engine)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/TruestackConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/TruestackConfig.cmake ${PROJECT_BINARY_DIR}/TruestackConfigVersion.cmake
  DESTINATION ${package_folder} COMPONENT engine)

set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_NAME truestack)
set(CPACK_PACKAGE_FILE_NAME truestack-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_CONTACT "The Truestack authors")
set(CPACK_PACKAGE_DESCRIPTION "profcli samples a Python program from outside, reads the files of other profilers,
and writes flame graphs as single pages that need no network.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "^${PROJECT_SOURCE_DIR}/build/" "/[.]git/" "/node_modules/")
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/require-viewer.cmake)
set(CPACK_TRUESTACK_BUILD ${PROJECT_BINARY_DIR})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "python3, xdg-utils, nlohmann-json3-dev")
include(CPack)

# Builds the C library with Cargo, and gives the targets of cmake/targets.cmake.
cmake_minimum_required(VERSION 3.20)
file(STRINGS "${CMAKE_CURRENT_SOURCE_DIR}/../../Cargo.toml" version_line REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(tablewalk VERSION ${version} LANGUAGES C)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

find_program(TABLEWALK_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin")
if(NOT TABLEWALK_CARGO)
  message(FATAL_ERROR "tablewalk is built with Cargo; install Rust, or set TABLEWALK_CARGO to its path")
endif()
set(TABLEWALK_CARGO_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo keeps what it builds")

# An unoptimised build is a hundred times slower, so even a Debug program gets the release library.
set(TABLEWALK_CARGO_PROFILE release CACHE STRING "The profile that Cargo builds")
string(REGEX REPLACE "^dev$" debug profile_dir "${TABLEWALK_CARGO_PROFILE}")
include(cmake/cross.cmake)
set(tablewalk_LIBRARY_DIR "${TABLEWALK_CARGO_DIR}/${cargo_target}/${profile_dir}")
set(tablewalk_RUNTIME_DIR "${tablewalk_LIBRARY_DIR}")
set(tablewalk_INCLUDE_DIR "${CMAKE_CURRENT_SOURCE_DIR}/include")
include(cmake/targets.cmake)
# `always` is never made, so Cargo is asked every time, and itself knows what is up to date.
add_custom_command(OUTPUT ${tablewalk_FILES} always
  COMMAND "${CMAKE_COMMAND}" -E env ${cargo_environment}
    "${TABLEWALK_CARGO}" build --profile ${TABLEWALK_CARGO_PROFILE} --locked --package tablewalk-c
    --target-dir "${TABLEWALK_CARGO_DIR}"
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  USES_TERMINAL)
set_source_files_properties(always PROPERTIES SYMBOLIC ON)
add_custom_target(tablewalk_cargo ALL DEPENDS ${tablewalk_FILES} always)
add_dependencies(tablewalk::static tablewalk_cargo)
add_dependencies(tablewalk::shared tablewalk_cargo)

# A project that takes this one in decides for itself what it installs.
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_alone)
option(TABLEWALK_INSTALL "Install tablewalk's libraries and headers" ${is_alone})
if(NOT TABLEWALK_INSTALL)
  return()
endif()

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/tablewalk")
configure_package_config_file(cmake/config.cmake.in tablewalk-config.cmake
  INSTALL_DESTINATION "${package_dir}" PATH_VARS CMAKE_INSTALL_BINDIR CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_INCLUDEDIR)
# A program written against one release works with every later one.
write_basic_package_version_file(tablewalk-config-version.cmake COMPATIBILITY AnyNewerVersion)
file(RELATIVE_PATH include_from_lib "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(TRANSFORM tablewalk_SYSTEM_LIBRARIES PREPEND "-l" OUTPUT_VARIABLE system_flags)
list(JOIN system_flags " " system_flags)
configure_file(cmake/tablewalk.pc.in tablewalk.pc @ONLY)

install(FILES "${tablewalk_STATIC}" "${tablewalk_LINKED}" TYPE LIB)
if(WIN32)
  install(FILES "${tablewalk_SHARED}" TYPE BIN)
endif()
install(DIRECTORY include/ TYPE INCLUDE)
install(FILES cmake/targets.cmake "${PROJECT_BINARY_DIR}/tablewalk-config.cmake"
  "${PROJECT_BINARY_DIR}/tablewalk-config-version.cmake" DESTINATION "${package_dir}")
install(FILES "${PROJECT_BINARY_DIR}/tablewalk.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

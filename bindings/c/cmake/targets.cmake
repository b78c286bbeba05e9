# The targets, for the libraries in tablewalk_LIBRARY_DIR and the headers in tablewalk_INCLUDE_DIR.
# tablewalk::tablewalk is tablewalk::static, or tablewalk::shared if BUILD_SHARED_LIBS is on.

set(tablewalk_STATIC "${tablewalk_LIBRARY_DIR}/${CMAKE_STATIC_LIBRARY_PREFIX}tablewalk_c${CMAKE_STATIC_LIBRARY_SUFFIX}")
set(tablewalk_SONAME "${CMAKE_SHARED_LIBRARY_PREFIX}tablewalk_c${CMAKE_SHARED_LIBRARY_SUFFIX}")
set(tablewalk_FILES "${tablewalk_STATIC}" "${tablewalk_LIBRARY_DIR}/${tablewalk_SONAME}")
set(tablewalk_SYSTEM_LIBRARIES pthread dl m)

add_library(tablewalk::static STATIC IMPORTED GLOBAL)
set_target_properties(tablewalk::static PROPERTIES
  IMPORTED_LOCATION "${tablewalk_STATIC}"
  INTERFACE_INCLUDE_DIRECTORIES "${tablewalk_INCLUDE_DIR}"
  INTERFACE_LINK_LIBRARIES "${tablewalk_SYSTEM_LIBRARIES}")

add_library(tablewalk::shared SHARED IMPORTED GLOBAL)
set_target_properties(tablewalk::shared PROPERTIES
  IMPORTED_LOCATION "${tablewalk_LIBRARY_DIR}/${tablewalk_SONAME}"
  IMPORTED_SONAME "${tablewalk_SONAME}"
  INTERFACE_INCLUDE_DIRECTORIES "${tablewalk_INCLUDE_DIR}")

if(BUILD_SHARED_LIBS)
  add_library(tablewalk::tablewalk ALIAS tablewalk::shared)
else()
  add_library(tablewalk::tablewalk ALIAS tablewalk::static)
endif()

# The targets, for the libraries in tablewalk_LIBRARY_DIR and the headers in tablewalk_INCLUDE_DIR.
# tablewalk::tablewalk is tablewalk::static, or tablewalk::shared if BUILD_SHARED_LIBS is on.

set(tablewalk_STATIC "${tablewalk_LIBRARY_DIR}/${CMAKE_STATIC_LIBRARY_PREFIX}tablewalk_c${CMAKE_STATIC_LIBRARY_SUFFIX}")
if(WIN32)
  # A program links a small library of imports, and loads the DLL from tablewalk_RUNTIME_DIR.
  set(tablewalk_SONAME tablewalk_c.dll)
  set(tablewalk_SHARED "${tablewalk_RUNTIME_DIR}/${tablewalk_SONAME}")
  set(tablewalk_LINKED "${tablewalk_LIBRARY_DIR}/${CMAKE_STATIC_LIBRARY_PREFIX}${tablewalk_SONAME}${CMAKE_STATIC_LIBRARY_SUFFIX}")
  set(tablewalk_SYSTEM_LIBRARIES ntdll userenv ws2_32 dbghelp)
else()
  set(tablewalk_SONAME "${CMAKE_SHARED_LIBRARY_PREFIX}tablewalk_c${CMAKE_SHARED_LIBRARY_SUFFIX}")
  set(tablewalk_SHARED "${tablewalk_LIBRARY_DIR}/${tablewalk_SONAME}")
  set(tablewalk_LINKED "${tablewalk_SHARED}")
  set(tablewalk_SYSTEM_LIBRARIES pthread dl m)
endif()
set(tablewalk_FILES "${tablewalk_STATIC}" "${tablewalk_SHARED}" "${tablewalk_LINKED}")
list(REMOVE_DUPLICATES tablewalk_FILES)

add_library(tablewalk::static STATIC IMPORTED GLOBAL)
set_target_properties(tablewalk::static PROPERTIES
  IMPORTED_LOCATION "${tablewalk_STATIC}"
  INTERFACE_INCLUDE_DIRECTORIES "${tablewalk_INCLUDE_DIR}"
  INTERFACE_LINK_LIBRARIES "${tablewalk_SYSTEM_LIBRARIES}")

add_library(tablewalk::shared SHARED IMPORTED GLOBAL)
set_target_properties(tablewalk::shared PROPERTIES
  IMPORTED_LOCATION "${tablewalk_SHARED}"
  IMPORTED_IMPLIB "${tablewalk_LINKED}"
  IMPORTED_SONAME "${tablewalk_SONAME}"
  INTERFACE_INCLUDE_DIRECTORIES "${tablewalk_INCLUDE_DIR}")

if(BUILD_SHARED_LIBS)
  add_library(tablewalk::tablewalk ALIAS tablewalk::shared)
else()
  add_library(tablewalk::tablewalk ALIAS tablewalk::static)
endif()

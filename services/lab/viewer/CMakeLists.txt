# The subcommands `view` and `export` of cortado-lab.
find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  # Its flags say how the library was built, and the header has to agree.
  pkg_check_modules(HTTPLIB QUIET IMPORTED_TARGET cpp-httplib)
endif()
if(NOT HTTPLIB_FOUND)
  # ./dev lab configures again while this is in the cache.
  set(LAB_HTTPLIB LAB_HTTPLIB-NOTFOUND CACHE INTERNAL "")
  message(STATUS "cpp-httplib or pkg-config is missing, so the viewer is left out")
  return()
endif()
unset(LAB_HTTPLIB CACHE)

file(GLOB_RECURSE page_files CONFIGURE_DEPENDS page/*.html page/*.css page/*.js)
embed_page(page_files.inc ${page_files})

file(GLOB viewer_sources CONFIGURE_DEPENDS *.cpp)
add_library(cortado-viewer-objects OBJECT ${viewer_sources})
target_include_directories(cortado-viewer-objects PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(cortado-viewer-objects PUBLIC cortado-settings PkgConfig::HTTPLIB)
target_compile_options(cortado-viewer-objects PRIVATE -Og -g0)
target_link_libraries(cortado-lab PRIVATE cortado-viewer-objects)

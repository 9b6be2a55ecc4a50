# CPack reads this once for each kind of package. The .deb depends on the libraries that the
# tarball has to carry.
if(CPACK_GENERATOR STREQUAL "DEB")
  set(CPACK_COMPONENTS_ALL cortado)
else()
  set(CPACK_COMPONENTS_ALL cortado libraries)
  set(CPACK_COMPONENT_INCLUDE_TOPLEVEL_DIRECTORY ON)
endif()

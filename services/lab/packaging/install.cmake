# What `cmake --install` and CPack put where. The programs find everything relative to themselves:
#
#   bin/cortado, bin/cortado-lab    share/cortado/samples/, which holds labs/
#   lib/cortado*.jar                share/doc/cortado/
#   lib/cortado-kit/                share/cortado/source/; see make_kit.cmake for both
#   lib/cortado/                    cortado-lab's shared libraries, in the tarball only

install(TARGETS cortado DESTINATION bin COMPONENT cortado)
install(FILES ${PROJECT_BINARY_DIR}/lib/cortado.jar ${PROJECT_BINARY_DIR}/lib/cortado-javac.jar
  DESTINATION lib COMPONENT cortado)
# Whatever the umask of the checkout, an ordinary user can read them.
set(readable FILE_PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
install(DIRECTORY samples DESTINATION share/cortado COMPONENT cortado ${readable})
install(DIRECTORY docs DESTINATION share/doc/cortado COMPONENT cortado ${readable})
install(FILES README.md CHANGELOG.md DESTINATION share/doc/cortado COMPONENT cortado OPTIONAL)
if(NOT TARGET cortado-lab)
  return()
endif()

install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/cortado-kit DESTINATION lib COMPONENT cortado ${readable}
  PATTERN build-vm PERMISSIONS OWNER_READ OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/cortado/source DESTINATION share/cortado COMPONENT cortado ${readable})

# Unlike a RUNPATH, an RPATH also serves the libraries that those libraries need.
set_target_properties(cortado-lab PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/cortado")
target_link_options(cortado-lab PRIVATE LINKER:--disable-new-dtags)
install(TARGETS cortado-lab DESTINATION bin COMPONENT cortado)
install(CODE "set(program \"$<TARGET_FILE:cortado-lab>\")" COMPONENT libraries EXCLUDE_FROM_ALL)
install(SCRIPT ${CMAKE_CURRENT_LIST_DIR}/install_libraries.cmake COMPONENT libraries EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_FILE_NAME cortado-${PROJECT_VERSION}-linux-x86_64)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Java virtual machine for teaching, with a stepper and labs")
set(CPACK_PACKAGE_CONTACT "The cortado project")
set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/package_contents.cmake)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_ARCHIVE_COMPONENT_INSTALL ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "cortado runs Java programs on the installed JDK's class library. cortado-lab
steps through a run, shows it in a browser, and hands out and marks the labs.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "openjdk-17-jdk-headless | openjdk-21-jdk-headless | openjdk-25-jdk-headless")
# Crash reports and NMT load libdw, if it is there, to name native functions.
# Projects need g++, and grade and serve need bubblewrap.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libdw1, g++, bubblewrap")
include(CPack)

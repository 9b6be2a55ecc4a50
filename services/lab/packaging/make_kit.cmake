# Lays out in the build folder what a student's VM is built from (docs/teach/projects.md):
#
#   lib/cortado-kit/          build-vm, the VM's objects and libraries, and its headers
#   share/cortado/source/     the sources, from which skeletons are cut. Confined code cannot see them.
#
# The objects stay apart rather than in an archive, so that any one of them can be left out.
set(kit ${binary_dir}/lib/cortado-kit)
set(readable FILE_PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
set(folders vm gc interpreter codecache services)
list(TRANSFORM folders PREPEND ${source_dir}/)

file(COPY ${folders} DESTINATION ${kit}/include ${readable}
  FILES_MATCHING PATTERN *.hpp PATTERN *.def PATTERN lab EXCLUDE)
file(COPY ${fmt_dir}/fmt DESTINATION ${kit}/include ${readable})
file(COPY ${folders} DESTINATION ${binary_dir}/share/cortado/source ${readable}
  FILES_MATCHING PATTERN *.cpp PATTERN lab EXCLUDE)
file(COPY ${libraries} DESTINATION ${kit}/libraries ${readable})
file(COPY ${source_dir}/vm/jdk/exports.map DESTINATION ${kit} ${readable})
file(COPY ${CMAKE_CURRENT_LIST_DIR}/build-vm DESTINATION ${kit} NO_SOURCE_PERMISSIONS
  ${readable} OWNER_EXECUTE GROUP_EXECUTE WORLD_EXECUTE)

file(REMOVE_RECURSE ${kit}/objects)
file(READ ${binary_dir}/kit-objects objects)
list(FILTER objects INCLUDE REGEX "[.]o$")  # not the precompiled header
foreach(object IN LISTS objects)
  string(REGEX REPLACE ".*/CMakeFiles/[^/]+/([.]/)?" "" name ${object})
  cmake_path(GET name PARENT_PATH folder)
  file(MAKE_DIRECTORY ${kit}/objects/${folder})
  file(CREATE_LINK ${object} ${kit}/objects/${name} COPY_ON_ERROR)
  string(APPEND names "${name}\n")
endforeach()
file(WRITE ${kit}/objects/list ${names})

# The labs' subcommands of cortado-lab.
file(GLOB classroom_sources CONFIGURE_DEPENDS *.cpp)
target_sources(cortado-lab-objects PRIVATE ${classroom_sources})
target_link_libraries(cortado-lab-objects PUBLIC ${LAB_MARKDOWN_LIBRARY})

# With the launcher's own code, both programs choose the same JDK and share one cache of classes.
add_library(cortado-lab-launcher OBJECT
  ../launcher/child_process_linux.cpp ../launcher/compile_cache.cpp ../launcher/jdk_locator.cpp
  ../launcher/javac_command.cpp ../launcher/text.cpp ../launcher/user_cache.cpp
  ${PROJECT_SOURCE_DIR}/vm/base/check.cpp
  ${PROJECT_SOURCE_DIR}/vm/base/os/installation_linux.cpp
  ${PROJECT_SOURCE_DIR}/vm/runtime/library/release.cpp)
target_link_libraries(cortado-lab-launcher PRIVATE cortado-settings)
target_compile_options(cortado-lab-launcher PRIVATE -Og -g0)
target_link_libraries(cortado-lab PRIVATE cortado-lab-launcher)

# The build folder has the shape of an installation, so the labs are found in the same way.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/cortado)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/samples ${PROJECT_BINARY_DIR}/share/cortado/samples SYMBOLIC)

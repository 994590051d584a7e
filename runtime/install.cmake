# What `cmake --install` and `./do package` put in place.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME main)

# The program finds its extras beside itself, so all of them live apart from the PATH.
set(programs ${CMAKE_INSTALL_LIBEXECDIR}/yoke)
set(staged ${PROJECT_BINARY_DIR}/staged)
file(MAKE_DIRECTORY ${staged})
file(RELATIVE_PATH link /${CMAKE_INSTALL_BINDIR} /${programs}/yoke)
file(CREATE_LINK ${link} ${staged}/yoke SYMBOLIC)
install(TARGETS yoke DESTINATION ${programs})
foreach(extra yoke-onnx yoke_lsl)
  if(TARGET ${extra})
    install(TARGETS ${extra} DESTINATION ${programs} COMPONENT extras)
  endif()
endforeach()
install(FILES ${staged}/yoke TYPE BIN)

# A compiler that is not the distribution's has a newer standard library than the machines that
# will install the .deb, which therefore brings it.
foreach(library libstdc++.so.6 libgcc_s.so.1)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${library} OUTPUT_VARIABLE path
    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  file(REAL_PATH ${path} path)
  if(NOT path MATCHES "^/usr/lib")
    install(FILES ${path} RENAME ${library} DESTINATION ${programs} COMPONENT compiler EXCLUDE_FROM_ALL)
  endif()
endforeach()
set_property(TARGET yoke APPEND PROPERTY INSTALL_RPATH $ORIGIN)

install(CODE "
  execute_process(COMMAND $<TARGET_FILE:yoke> manual OUTPUT_FILE ${staged}/yoke.1
    COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND $<TARGET_FILE:yoke> completion OUTPUT_FILE ${staged}/yoke.bash
    COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${staged}/yoke.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${staged}/yoke.bash RENAME yoke
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY runtime/external/python DESTINATION ${CMAKE_INSTALL_DATADIR}/yoke
  FILES_MATCHING PATTERN *.py PATTERN py.typed PATTERN pyproject.toml
  REGEX "/(build|__pycache__|[^/]*egg-info)$" EXCLUDE)
# These are compiled into the program.
foreach(package libboost-dev libcli11-dev libeigen3-dev libjs-vega nlohmann-json3-dev)
  install(FILES /usr/share/doc/${package}/copyright RENAME ${package} OPTIONAL
    DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences)
endforeach()

# find_package(yoke). A plugin links no library: the program that loads it has the code.
set(headers ${CMAKE_INSTALL_INCLUDEDIR}/yoke)
set(package ${CMAKE_INSTALL_DATADIR}/cmake/yoke)
install(DIRECTORY stimuli paradigms model DESTINATION ${headers}
  FILES_MATCHING PATTERN *.hpp PATTERN drawings EXCLUDE)
install(FILES runtime/cli/plugin.hpp DESTINATION ${headers}/runtime/cli)
file(WRITE ${staged}/plugin_version.cpp
  "extern \"C\" const char yoke_plugin_version[] = \"${PROJECT_VERSION}\";\n")
file(WRITE ${staged}/yoke-config.cmake [[
include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(Eigen3 NO_MODULE)
include(${CMAKE_CURRENT_LIST_DIR}/yoke-targets.cmake)
]])
write_basic_package_version_file(${staged}/yoke-config-version.cmake COMPATIBILITY ExactVersion)
install(FILES ${staged}/plugin_version.cpp ${staged}/yoke-config.cmake
  ${staged}/yoke-config-version.cmake DESTINATION ${package})
add_library(plugin INTERFACE)
target_sources(plugin INTERFACE $<INSTALL_INTERFACE:${package}/plugin_version.cpp>)
target_include_directories(plugin INTERFACE $<INSTALL_INTERFACE:${headers}>)
target_compile_features(plugin INTERFACE cxx_std_23)
target_compile_options(plugin INTERFACE -ffp-contract=off)
target_link_libraries(plugin INTERFACE fmt::fmt Eigen3::Eigen)
install(TARGETS plugin EXPORT yoke-targets)
install(EXPORT yoke-targets NAMESPACE yoke:: DESTINATION ${package})

# The extras need libraries that Debian lacks, so the .deb leaves them out.
set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};yoke;main;/;${PROJECT_BINARY_DIR};yoke;compiler;/")
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Yoke project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Runs people and models through the same vision experiments")
set(CPACK_PACKAGE_DESCRIPTION "A frame-accurate presenter, a simulator, a results store and a report.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-dejavu-core, libgl1-mesa-dri, librsvg2-common")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libboost-dev, libeigen3-dev, libfmt-dev, ninja-build")
include(CPack)

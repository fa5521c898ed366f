# Runs while installing. install.cmake sets the variables.
function(install_output name folder)
  file(MAKE_DIRECTORY "${scratch}")
  execute_process(COMMAND "${profcli}" ${ARGN} OUTPUT_FILE "${scratch}/${name}" COMMAND_ERROR_IS_FATAL ANY)
  if(NOT IS_ABSOLUTE "${folder}")
    set(folder "${CMAKE_INSTALL_PREFIX}/${folder}")
  endif()
  file(INSTALL "${scratch}/${name}" DESTINATION "${folder}"
    FILE_PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
  set(CMAKE_INSTALL_MANIFEST_FILES "${CMAKE_INSTALL_MANIFEST_FILES}" PARENT_SCOPE)
endfunction()

# Under /usr, Debian's zsh looks in a folder of its own.
set(zsh_folder site-functions)
if(CMAKE_INSTALL_PREFIX MATCHES "/_CPack_Packages/.*/DEB/.*/usr$|^/usr$" AND EXISTS /etc/debian_version)
  set(zsh_folder vendor-completions)
endif()

install_output(profcli.1 "${man_folder}/man1" manual)
install_output(profcli "${data_folder}/bash-completion/completions" completion bash)
install_output(_profcli "${data_folder}/zsh/${zsh_folder}" completion zsh)
install_output(profcli.fish "${data_folder}/fish/vendor_completions.d" completion fish)
file(REMOVE_RECURSE "${scratch}")

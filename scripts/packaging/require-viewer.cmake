# CPack runs this before it writes a package. Asking the program also catches one that was not built again.
set(probe "${CPACK_TOPLEVEL_DIRECTORY}/viewer-probe")
file(WRITE "${probe}.folded" "main 1\n")
execute_process(COMMAND "${CPACK_TRUESTACK_BUILD}/profcli" convert "${probe}.folded" -o "${probe}.html"
  RESULT_VARIABLE status OUTPUT_QUIET ERROR_VARIABLE message)
file(REMOVE "${probe}.folded" "${probe}.html")
if(NOT status EQUAL 0)
  message(FATAL_ERROR "A package must carry the viewer. Run scripts/build, and then cpack in build/.\n${message}")
endif()

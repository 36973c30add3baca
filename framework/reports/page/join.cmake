# Writes OUTPUT: report.html with the files of STYLES and SCRIPTS in it, in their order.
execute_process(COMMAND ${CMAKE_COMMAND} -E cat ${STYLES} OUTPUT_VARIABLE style COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${CMAKE_COMMAND} -E cat ${SCRIPTS} OUTPUT_VARIABLE script COMMAND_ERROR_IS_FATAL ANY)
configure_file(report.html "${OUTPUT}" @ONLY)

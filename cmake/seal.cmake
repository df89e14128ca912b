# Turns cargo's ARCHIVE into a SEALED one that exports only the functions in HEADER.
#
# Cargo's also exports Rust's runtime and its own `sqrt`, `fmod` and the like, which clash with
# libm and with other Rust libraries.

file(STRINGS "${HEADER}" declarations REGEX "^[A-Za-z].*hewn_[a-z0-9_]+\\(")
string(REGEX MATCHALL "hewn_[a-z0-9_]+" exports "${declarations}")
list(REMOVE_ITEM exports hewn_fault)
list(TRANSFORM exports PREPEND --undefined=)

cmake_path(REPLACE_FILENAME SEALED hewn.o OUTPUT_VARIABLE object)
execute_process(COMMAND "${LD}" -r --gc-sections ${exports} "${ARCHIVE}" -o "${object}"
                COMMAND_ERROR_IS_FATAL ANY)

# Without section groups, nothing can be merged with another Rust library's copy. Stripping drops
# the imports of discarded code, which would turn that library's weak imports into strong ones.
execute_process(COMMAND "${OBJCOPY}" --wildcard --keep-global-symbol=hewn_*
                        --strip-unneeded --keep-symbol=_R* --keep-symbol=_ZN*
                        --remove-section=.group --remove-section=.llvmbc --remove-section=.llvmcmd
                        "${object}"
                COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE "${SEALED}")
execute_process(COMMAND "${AR}" rcs "${SEALED}" "${object}" COMMAND_ERROR_IS_FATAL ANY)
